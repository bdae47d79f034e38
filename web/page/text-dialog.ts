// Runs the dialog in which the player types a name, a code or a link.

import {
  canvas,
  textCancel,
  textDialog,
  textDone,
  textInstructions,
  textInput,
  textTitle,
} from "./elements.ts";

/**
 * The longest time between the two taps of a double tap. A press this soon after the dialog opens
 * is ignored.
 */
const DOUBLE_TAP_MS = 400;

/**
 * The dialog's result, which is kept until the game collects it. It is a list that holds the typed
 * text, or an empty list if the player cancelled.
 */
let answer: string[] | undefined;
let openedAt = 0;
/**
 * Whether the latest press of a finger or the mouse was meant for the dialog. That is so if it
 * began on the dialog, and after the player had had time to see the dialog.
 */
let isPressDeliberate = false;

// After a tap, a browser also sends mouse events to whatever is under the finger by then. If the
// tap has just opened the dialog, those events would press one of its buttons or take the focus
// from its text field. This function cancels them.
function ignoreStrayPress(event: MouseEvent): void {
  const isFromKeyboard = event.detail === 0;
  if (isPressDeliberate || isFromKeyboard) return;
  event.preventDefault();
  event.stopPropagation();
}

textDialog.addEventListener("pointerdown", (event) => {
  isPressDeliberate = event.timeStamp - openedAt > DOUBLE_TAP_MS;
});
textDialog.addEventListener("mousedown", ignoreStrayPress, { capture: true });
textDialog.addEventListener("click", ignoreStrayPress, { capture: true });
// The player may still be holding the Enter key that opened the dialog, and its key repeats would
// submit an empty field.
textDialog.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});
textCancel.addEventListener("click", () => textDialog.close());
textDialog.addEventListener("close", () => {
  answer = textDialog.returnValue === textDone.value ? [textInput.value] : [];
  canvas.focus({ preventScroll: true });
});

/**
 * Opens the dialog. `words` holds its heading, its instructions, and the labels of Done and Cancel.
 */
export function askText(words: string[], limit: number): void {
  for (const [index, element] of [textTitle, textInstructions, textDone, textCancel].entries()) {
    element.textContent = words[index] ?? "";
  }
  answer = undefined;
  textDialog.returnValue = "";
  textInput.value = "";
  textInput.maxLength = limit;
  openedAt = performance.now();
  isPressDeliberate = false;
  textDialog.showModal();
}

export function takeText(): string[] | undefined {
  const taken = answer;
  answer = undefined;
  return taken;
}

export function closeText(): void {
  textDialog.close();
}
