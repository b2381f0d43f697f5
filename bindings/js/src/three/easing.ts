import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { Bounds, KeyTurn, Motion } from "../index.ts";

/** How long the lag takes to fall to about a third. */
const lagSeconds = 0.045;
const unnoticedRadians = 0.004;

export function matrixOf(motion: Motion | null): Matrix4 {
  if (motion === null) {
    return new Matrix4();
  }
  const turn = turnAbout(new Vector3(...motion.pivot), new Quaternion(...motion.rotation));
  return new Matrix4().makeTranslation(...motion.offset).multiply(turn);
}

function turnAbout(pivot: Vector3, rotation: Quaternion): Matrix4 {
  const shift = pivot.clone().sub(pivot.clone().applyQuaternion(rotation));
  return new Matrix4().makeRotationFromQuaternion(rotation).setPosition(shift);
}

/** Lets what is in hand swing into a turn. Only the picture lags: the core's turn is complete from the first. */
export class TurnEasing {
  private readonly lag = new Quaternion();
  private count = 0;

  /** To go on top of the true transform of what has these bounds. */
  advance(seconds: number, turn: KeyTurn, bounds: Bounds | undefined): Matrix4 {
    const rest = new Quaternion();
    this.lag.slerp(rest, 1 - Math.exp(-seconds / lagSeconds));
    if (turn.count !== this.count) {
      this.count = turn.count;
      this.lag.multiply(
        new Quaternion().setFromAxisAngle(new Vector3(...turn.axis), -MathUtils.degToRad(turn.degrees)),
      );
    }
    if (bounds === undefined || this.lag.angleTo(rest) < unnoticedRadians) {
      this.lag.identity();
      return new Matrix4();
    }
    return turnAbout(new Vector3(...bounds.low).lerp(new Vector3(...bounds.high), 0.5), this.lag);
  }
}
