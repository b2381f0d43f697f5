import { Color } from "three";

/** Neighbours in number are far apart in hue, and none is the red of a refusal. */
export function colorOf(player: number): Color {
  const goldenRatio = 0.618034;
  return new Color().setHSL(0.08 + 0.82 * ((player * goldenRatio) % 1), 0.85, 0.68, "srgb");
}
