// Switches the page between the loading screen, the game and the error screen. The body's
// `data-state` attribute names the current screen.

import { canvas, detail, failure, loader, message, progress, reload, status } from "./elements.ts";
import { chooseLanguage } from "./messages.ts";

export const language = chooseLanguage(navigator.languages);
export const text = PAGE_TEXT[language];

export function hasFailed(): boolean {
  return document.body.dataset.state === "failed";
}

export function showProgress(fraction: number): void {
  progress.value = fraction;
  const words = fraction < 1 ? text.loading : text.starting;
  // The status is set only when it changes, because a screen reader reads it out every time it is
  // set.
  if (status.textContent !== words) status.textContent = words;
}

export function showGame(): void {
  if (hasFailed()) return;
  loader.remove();
  document.body.dataset.state = "ready";
  canvas.focus();
}

/** Covers the game with the loading screen while a new version is downloaded. */
export function showUpdating(): void {
  status.textContent = text.updating;
  progress.removeAttribute("value");
  document.body.append(loader);
}

export function stopShowingUpdate(): void {
  loader.remove();
}

/**
 * Shows the error screen. Only the first failure is shown, because later failures are usually
 * caused by the first.
 */
export function showFailure(words: string, cause = ""): void {
  if (hasFailed()) return;
  document.body.dataset.state = "failed";
  loader.remove();
  message.textContent = words;
  detail.textContent = cause;
  reload.textContent = text.reload;
  reload.addEventListener("click", () => location.reload());
  failure.hidden = false;
  // The Reload button does not get the focus. A player who is still pressing Space would trigger
  // the button and never see the message.
  canvas.blur();
  canvas.inert = true;
}
