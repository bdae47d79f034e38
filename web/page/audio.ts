// Plays the game's sounds through Web Audio. Browsers keep an AudioContext silent until the page
// resumes it during a user gesture, such as a key press.

// The AudioContext is suspended after this much silence, because a running context uses the
// processor even while nothing plays.
const LONG_SILENCE_MS = 10_000;
// A sound effect is dropped if the AudioContext takes this long to resume, because the effect would
// play noticeably later than its cause.
const MAX_EFFECT_DELAY_MS = 300;
// These are the time constants of the music's fades, in seconds. A fade lasts about three times its
// time constant.
const QUICK_FADE = 0.04;
const SLOW_FADE = 0.23;

/** One sound that is playing, and the control for its volume. */
interface Voice {
  source: AudioBufferSourceNode;
  gain: AudioParam;
}

const sounds: AudioBuffer[] = [];
let context: AudioContext | undefined;
let sleepTimer: number | undefined;
/** The stems (layers) of the tune that is playing. The list is empty while no music plays. */
let stems: Voice[] = [];
/**
 * While the music is stopped, this is the position in seconds at which the music will resume. While
 * the music plays, this is the music's position minus the AudioContext's current time.
 */
let position = 0;

/** Creates or resumes the AudioContext, and restarts the timer that suspends it. */
function wake(): { audio: AudioContext; isRunning: Promise<void> } {
  context ??= new AudioContext();
  const audio = context;
  clearTimeout(sleepTimer);
  sleepTimer = setTimeout(() => {
    if (stems.length === 0) audio.suspend().catch(console.warn);
  }, LONG_SILENCE_MS);
  const isRunning = audio.state === "running" ? Promise.resolve() : audio.resume();
  return { audio, isRunning: isRunning.catch(console.warn) };
}

function createVoice(audio: AudioContext, sound: number, gain: number, loop: boolean): Voice {
  const source = new AudioBufferSourceNode(audio, { buffer: sounds[sound] ?? null, loop });
  const amplifier = new GainNode(audio, { gain });
  source.connect(amplifier).connect(audio.destination);
  return { source, gain: amplifier.gain };
}

export function resumeAudioOnGestures(): void {
  // The page listens to every gesture, not only the first, because an incoming phone call suspends
  // the audio again.
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(type, wake, { capture: true });
  }
  // The game runs no frames while the page is hidden, so the page has to stop the music.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) stopMusic();
  });
}

/** Stores a sound's samples, and returns the number by which the game can play the sound. */
export function addSound(samples: Float32Array, sampleRate: number): number {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.getChannelData(0).set(samples);
  sounds.push(buffer);
  return sounds.length - 1;
}

export function playEffect(sound: number, gain: number): void {
  const { audio, isRunning } = wake();
  const start = (): void => createVoice(audio, sound, gain, false).source.start();
  if (audio.state === "running") {
    start();
    return;
  }
  const askedAt = performance.now();
  void isRunning.then(() => {
    if (performance.now() - askedAt < MAX_EFFECT_DELAY_MS) start();
  });
}

/**
 * Starts looping a tune's stems (layers) in sync. If music is already playing, only fades each stem
 * to its new gain.
 */
export function playMusic(wanted: Uint32Array, gains: Float32Array): void {
  const { audio } = wake();
  const now = audio.currentTime;
  const fade = stems.length === 0 ? QUICK_FADE : SLOW_FADE;
  if (stems.length === 0) {
    stems = [...wanted].map((sound) => createVoice(audio, sound, 0, true));
    for (const { source } of stems) source.start(now, position % (source.buffer?.duration ?? 1));
    position -= now;
  }
  stems.forEach(({ gain }, index) => gain.setTargetAtTime(gains[index] ?? 0, now, fade));
}

/** Fades the music out. It later resumes from the same place, unless `rewinds` is set. */
export function stopMusic(rewinds = false): void {
  if (rewinds) position = 0;
  if (stems.length === 0) return;
  const now = wake().audio.currentTime;
  if (!rewinds) position += now;
  for (const { source, gain } of stems) {
    gain.setTargetAtTime(0, now, QUICK_FADE);
    source.stop(now + 5 * QUICK_FADE);
  }
  stems = [];
}
