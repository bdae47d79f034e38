// Builds `globalThis.minofallHost`, the object with every function that the game's Rust code calls
// on the page. All the calls are synchronous.

import { addSound, playEffect, playMusic, stopMusic } from "./audio.ts";
import { copyText, requestPaste, takeCopied, takePasted } from "./clipboard.ts";
import { download, pickFile, takeFile } from "./files.ts";
import { canFillScreen, isFullscreen, setFullscreen } from "./fullscreen.ts";
import { forgetParameter, setDepth, setRoom } from "./history.ts";
import { takeKeyAges, takeTouchAges } from "./input-times.ts";
import { puzzles } from "./puzzles.ts";
import { showFailure, showGame } from "./screen.ts";
import { search } from "./search.ts";
import { closeSocket, openSocket, pollSocket, sendOnSocket, setMessagesOnHide } from "./sockets.ts";
import { openStorage } from "./storage.ts";
import { addFont, drawLine, lineWidth, wrapText } from "./text.ts";
import { askText, closeText, takeText } from "./text-dialog.ts";
import { updatePage } from "./update.ts";

export async function createHost() {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  return {
    ...(await openStorage()),
    takeKeyAges,
    takeTouchAges,
    download,
    pickFile,
    takeFile,
    copyText,
    takeCopied,
    requestPaste,
    takePasted,
    addSound,
    playEffect,
    playMusic,
    stopMusic,
    canFillScreen,
    isFullscreen,
    setFullscreen,
    setDepth,
    forgetParameter,
    setRoom,
    updatePage,
    search,
    openSocket,
    sendOnSocket,
    pollSocket,
    setMessagesOnHide,
    closeSocket,
    askText,
    takeText,
    closeText,
    puzzles,
    addFont,
    wrapText,
    lineWidth,
    drawLine,
    site: (): string => new URL(".", location.href).href,
    query: (): string => location.search,
    parameter: (name: string): string | undefined =>
      new URLSearchParams(location.search).get(name) ?? undefined,
    prefersReducedMotion: (): boolean => reducedMotion.matches,
    isTouchScreen: (): boolean => matchMedia("(pointer: coarse)").matches,
    isHidden: (): boolean => document.hidden,
    setLanguage: (tag: string): void => {
      document.documentElement.lang = tag;
    },
    ready: showGame,
    fail: (message: string): void => showFailure(message),
  };
}

declare global {
  var minofallHost: Awaited<ReturnType<typeof createHost>>;
  /** The API for other scripts. `playReplay` returns what `minofall replay FILE --json` prints. */
  var minofall: { playReplay: (text: string) => string };
}
