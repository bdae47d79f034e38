// Runs the game's searches inside a Web Worker. The worker posts each of a job's answers as JSON,
// and then posts null to say that the job has finished.

import start, { work } from "search-wasm";

declare const self: DedicatedWorkerGlobalScope;
// tools/site.ts supplies this constant when it bundles the worker.
declare const SEARCH_WASM_FILE: string;

const started = start({ module_or_path: SEARCH_WASM_FILE });

self.addEventListener("message", ({ data: [name, job] }: MessageEvent<[string, string]>) => {
  started
    .then(() => {
      work(name, job);
      self.postMessage(null);
    })
    .catch(reportError);
});
