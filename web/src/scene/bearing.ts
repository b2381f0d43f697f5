import { Vector3 } from "three";
import type { Area, Vector } from "trowel";
import type { Session } from "../session.ts";
import type { Viewer } from "./viewer.ts";

export interface Bearing {
  /** Clockwise from the way that the player is looking. */
  degrees: number;
  /** To its edge, in whole units. */
  distance: number;
}

/** From this close, a claim is in plain view. */
const nearEnough = 3;

/** Zero or less from within it. */
function distanceTo({ position, halfSize, radius }: Area, [x, , z]: Vector): number {
  const past = (offset: number, half: number): number => Math.max(Math.abs(offset) - half, 0);
  return Math.hypot(past(x - position[0], halfSize[0]), past(z - position[2], halfSize[1])) - radius;
}

/** Of the nearest area that the player owns. Null if they own none, or are in it or at its edge. */
export function bearingOfHome(session: Session, viewer: Viewer): Bearing | null {
  const from = viewer.position();
  const [home] = session.ownAreas().sort((first, second) => distanceTo(first, from) - distanceTo(second, from));
  if (home === undefined || distanceTo(home, from) <= nearEnough) {
    return null;
  }
  const ahead = viewer.lens.getWorldDirection(new Vector3());
  const radians = Math.atan2(ahead.x, ahead.z) - Math.atan2(home.position[0] - from[0], home.position[2] - from[2]);
  return { degrees: (radians * 180) / Math.PI, distance: Math.ceil(distanceTo(home, from)) };
}
