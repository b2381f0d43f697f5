/** Resolves once the browser has laid out and painted its next frame. A hidden tab has no frames until it is shown. */
export function afterNextFrame(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
