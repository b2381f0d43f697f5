import { Vector3 } from "three";
import { keyInAddress } from "../auth.ts";

// The page's address holds where the camera is, so that a reload, a bookmark or a second tab shows the same place.

export interface Viewpoint {
  eye: Vector3;
  target: Vector3;
}

const prefix = "#view=";
const farthest = 200_000;
/** Browsers ration changes to the history, so the address waits until the camera has stopped. */
const settleMilliseconds = 300;

let timer = 0;

export function rememberViewpoint({ eye, target }: Viewpoint): void {
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    const numbers = [...eye, ...target].map((number) => Number(number.toFixed(2)));
    // A link that has just been opened in this tab must last until the page has reloaded.
    if (keyInAddress() === undefined) {
      history.replaceState(null, "", prefix + numbers.join(","));
    }
  }, settleMilliseconds);
}

export function forgetViewpoint(): void {
  clearTimeout(timer);
  history.replaceState(null, "", location.pathname + location.search);
}

export function recallViewpoint(): Viewpoint | null {
  const numbers = location.hash.slice(prefix.length).split(",").map(Number);
  if (!location.hash.startsWith(prefix) || numbers.length !== 6 || !numbers.every(isNearEnough)) {
    return null;
  }
  const eye = new Vector3().fromArray(numbers);
  const target = new Vector3().fromArray(numbers, 3);
  return eye.equals(target) ? null : { eye, target };
}

function isNearEnough(coordinate: number): boolean {
  return Math.abs(coordinate) <= farthest;
}
