// The dialog in which a name, a code or a link is typed.

import {
  canvas,
  textCancel,
  textDialog,
  textDone,
  textHow,
  textInput,
  textTitle,
} from "./elements.ts";

/** The second tap of a double tap begins within this time of the first. */
const DOUBLE_TAP_MS = 400;

let answer: string[] | undefined;
let openedAt = 0;
/** Whether the latest press began on the dialog, and late enough for the player to have seen it. */
let isPressAimed = false;

// A browser follows a tap with mouse events, and sends them to whatever is under the finger by then.
// Those of the tap that opened the dialog would press a button, or take the focus from the field.
function ignoreStrayPress(event: MouseEvent): void {
  const isFromKeyboard = event.detail === 0;
  if (isPressAimed || isFromKeyboard) return;
  event.preventDefault();
  event.stopPropagation();
}

textDialog.addEventListener("pointerdown", (event) => {
  isPressAimed = event.timeStamp - openedAt > DOUBLE_TAP_MS;
});
textDialog.addEventListener("mousedown", ignoreStrayPress, { capture: true });
textDialog.addEventListener("click", ignoreStrayPress, { capture: true });
// The Enter that opened the dialog may still be held, and its repeats would submit an empty field.
textDialog.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});
textCancel.addEventListener("click", () => textDialog.close());
textDialog.addEventListener("close", () => {
  answer = textDialog.returnValue === textDone.value ? [textInput.value] : [];
  canvas.focus({ preventScroll: true });
});

export function askText(words: string[], limit: number): void {
  for (const [index, element] of [textTitle, textHow, textDone, textCancel].entries()) {
    element.textContent = words[index] ?? "";
  }
  answer = undefined;
  textDialog.returnValue = "";
  textInput.value = "";
  textInput.maxLength = limit;
  openedAt = performance.now();
  isPressAimed = false;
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
