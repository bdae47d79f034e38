// Checks the browser, downloads the game and starts it.

import startGame, { play_replay } from "minofall-wasm";
import { resumeAudioOnGestures } from "./audio.ts";
import { acceptPastes } from "./clipboard.ts";
import { reportCrash, watchForCrashes } from "./crashes.ts";
import { describe } from "./errors.ts";
import { fetchWasm } from "./fetch-wasm.ts";
import { acceptFiles } from "./files.ts";
import { passBackToGame } from "./history.ts";
import { createHost } from "./host.ts";
import { claimInput } from "./input.ts";
import { recordInputTimes } from "./input-times.ts";
import { cacheForOffline } from "./offline.ts";
import { correctEmulatedPixels } from "./pixels.ts";
import { language, showFailure, showProgress, text } from "./screen.ts";
import { createWebGlContext } from "./webgl.ts";

async function start(): Promise<void> {
  document.documentElement.lang = language;
  const hasWebGl2 = createWebGlContext();
  if (!hasWebGl2) {
    showFailure(text["no-webgl2"]);
    return;
  }
  showProgress(0);
  watchForCrashes();
  correctEmulatedPixels();
  claimInput();
  recordInputTimes();
  acceptFiles();
  acceptPastes();
  resumeAudioOnGestures();
  passBackToGame();

  const host = createHost();
  let wasm: ArrayBuffer;
  try {
    wasm = await fetchWasm(showProgress);
  } catch (error) {
    showFailure(text["download-failed"], describe(error));
    return;
  }
  globalThis.minofallHost = await host;

  globalThis.minofall = { playReplay: play_replay };
  await startGame({ module_or_path: wasm });

  cacheForOffline(wasm).catch((error: unknown) =>
    console.warn("The offline copy was not updated", error),
  );
}

start().catch((error: unknown) => {
  console.error(error);
  reportCrash(error);
});
