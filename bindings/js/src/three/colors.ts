import { Color } from "three";

/** Neighbours in number are far apart in hue. None is the red of a refusal, or the green of the ground. */
export function colorOfPlayer(player: number): Color {
  const goldenRatio = 0.618034;
  const turn = 0.55 * ((player * goldenRatio) % 1);
  const hue = turn < 0.1 ? 0.06 + turn : 0.37 + turn;
  return new Color().setHSL(hue, 0.85, 0.68, "srgb");
}
