// Where Chromium emulates a phone's pixel ratio, it reports the canvas's device pixels without it.
// The game would be drawn too large, and taps would miss.

const NAME = "devicePixelContentBoxSize";

export function correctEmulatedPixels(): void {
  const usual = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, NAME);
  if (!usual) return;
  Object.defineProperty(ResizeObserverEntry.prototype, NAME, {
    get(this: ResizeObserverEntry): readonly ResizeObserverSize[] {
      const reported = usual.get?.call(this) as readonly ResizeObserverSize[];
      const inlineSize = Math.round(this.contentRect.width * devicePixelRatio);
      const blockSize = Math.round(this.contentRect.height * devicePixelRatio);
      const isRight = Math.abs((reported[0]?.inlineSize ?? 0) - inlineSize) <= 1;
      return isRight ? reported : [{ inlineSize, blockSize }];
    },
  });
}
