// What the player sees: the loader, the game or a failure. `body[data-state]` says which.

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
  // A screen reader repeats the status whenever it is set.
  if (status.textContent !== words) status.textContent = words;
}

export function showGame(): void {
  if (hasFailed()) return;
  loader.remove();
  document.body.dataset.state = "ready";
  canvas.focus();
}

/** Covers the game with the loader again, while a new version is fetched. */
export function showUpdating(): void {
  status.textContent = text.updating;
  progress.removeAttribute("value");
  document.body.append(loader);
}

export function stopShowingUpdate(): void {
  loader.remove();
}

/** The first failure stays: later ones are its consequences. */
export function showFailure(words: string, cause = ""): void {
  if (hasFailed()) return;
  document.body.dataset.state = "failed";
  loader.remove();
  message.textContent = words;
  detail.textContent = cause;
  reload.textContent = text.reload;
  reload.addEventListener("click", () => location.reload());
  failure.hidden = false;
  // Not the button: a player who is still pressing Space would never see the message.
  canvas.blur();
  canvas.inert = true;
}
