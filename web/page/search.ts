// Runs the game's searches in a Web Worker. The worker is downloaded when the game requests its
// first search.

interface Job {
  message: [name: string, json: string];
  /** Called with each answer, and then once with undefined when the job has finished. */
  onAnswer: (answer?: string) => void;
}

const RETRY_MS = 5000;

/**
 * The unfinished jobs. The worker runs them in order, so every answer belongs to the first job in
 * this list.
 */
const waiting: Job[] = [];
let worker: Worker | undefined;

function startWorker(): Worker {
  const started = new Worker(SEARCH_SCRIPT_FILE, { type: "module" });
  started.onmessage = ({ data }: MessageEvent<string | null>) => {
    if (data === null) waiting.shift()?.onAnswer();
    else waiting[0]?.onAnswer(data);
  };
  // An error most likely means that the worker's download failed. The game keeps running, and the
  // waiting jobs are sent to a new worker after a delay.
  started.onerror = (error) => {
    error.preventDefault();
    started.terminate();
    started.onerror = null;
    setTimeout(() => (worker = startWorker()), RETRY_MS);
  };
  for (const { message } of waiting) started.postMessage(message);
  return started;
}

export function search(name: string, json: string, onAnswer: Job["onAnswer"]): void {
  worker ??= startWorker();
  waiting.push({ message: [name, json], onAnswer });
  worker.postMessage([name, json]);
}
