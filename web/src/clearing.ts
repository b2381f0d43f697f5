import { signal } from "@preact/signals";

/** The part of the screen that lies between the panels. */
export const clearing = signal(new DOMRect(0, 0, innerWidth, innerHeight));

/** The nearest to a value that is `margin` inside a range, or else the range's middle. */
export function keptWithin(value: number, low: number, high: number, margin: number): number {
  const inset = Math.min(margin, (high - low) / 2);
  return Math.min(Math.max(value, low + inset), high - inset);
}
