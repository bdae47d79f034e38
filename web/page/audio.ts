// Browsers keep an AudioContext silent until it is resumed during a gesture.

const contexts: AudioContext[] = [];
let isAsleep = false;

function resume(): void {
  for (const context of contexts) {
    if (context.state !== "closed") context.resume().catch(console.warn);
  }
}

export function resumeAudioOnGestures(): void {
  if (typeof AudioContext === "undefined") return;
  globalThis.AudioContext = class extends AudioContext {
    constructor(options?: AudioContextOptions) {
      super(options);
      contexts.push(this);
    }
  };

  // Every gesture, not only the first: a phone call suspends the audio again.
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(type, resume, { capture: true });
  }
}

/** The game says so in every frame. A running context costs time even while it is silent. */
export function setSoundAsleep(asleep: boolean): void {
  for (const context of contexts) {
    if (asleep && context.state === "running") context.suspend().catch(console.warn);
  }
  if (isAsleep && !asleep) resume();
  isAsleep = asleep;
}
