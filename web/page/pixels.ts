// Works around a bug in Chromium's phone emulation, which reports the canvas's size in device
// pixels without applying the emulated pixel ratio. The game would then be drawn too large, and
// taps would miss.

const NAME = "devicePixelContentBoxSize";

export function correctEmulatedPixels(): void {
  const original = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, NAME);
  if (!original) return;
  Object.defineProperty(ResizeObserverEntry.prototype, NAME, {
    get(this: ResizeObserverEntry): readonly ResizeObserverSize[] {
      const reported = original.get?.call(this) as readonly ResizeObserverSize[];
      const inlineSize = Math.round(this.contentRect.width * devicePixelRatio);
      const blockSize = Math.round(this.contentRect.height * devicePixelRatio);
      const isRight = Math.abs((reported[0]?.inlineSize ?? 0) - inlineSize) <= 1;
      return isRight ? reported : [{ inlineSize, blockSize }];
    },
  });
}
