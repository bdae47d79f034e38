// Browsers keep an AudioContext silent until it is resumed during a gesture.

export function resumeAudioOnGestures(): void {
  if (typeof AudioContext === "undefined") return;
  const contexts: AudioContext[] = [];
  globalThis.AudioContext = class extends AudioContext {
    constructor(options?: AudioContextOptions) {
      super(options);
      contexts.push(this);
    }
  };

  // Every gesture, not only the first: a phone call suspends the audio again.
  const resume = () => {
    for (const context of contexts) {
      if (context.state !== "running" && context.state !== "closed") {
        context.resume().catch(console.warn);
      }
    }
  };
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(type, resume, { capture: true });
  }
}
