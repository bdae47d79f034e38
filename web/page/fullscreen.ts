// Enters and leaves fullscreen. An iPhone has no fullscreen, and any browser may refuse the request
// or leave fullscreen without being asked.

/** The state that a pending request asked for, or undefined if no request is pending. */
let requested: boolean | undefined;

export function canFillScreen(): boolean {
  return "fullscreenEnabled" in document && document.fullscreenEnabled;
}

/** Returns whether the page is in fullscreen. A pending request counts as if it had succeeded. */
export function isFullscreen(): boolean {
  return requested ?? Boolean(document.fullscreenElement);
}

export function setFullscreen(isWanted: boolean): void {
  if (!canFillScreen() || isWanted === isFullscreen()) return;
  requested = isWanted;
  const change = isWanted
    ? document.documentElement.requestFullscreen()
    : document.exitFullscreen();
  void change.catch(console.warn).then(() => (requested = undefined));
}
