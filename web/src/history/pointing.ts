import { signal } from "@preact/signals";
import { Raycaster, Vector2, Vector3 } from "three";
import type { Pixel } from "../pixel.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import type { Sight } from "./requests.ts";

const restMilliseconds = 120;
const longestSight = 1000;
/** So that the line goes into what it hits, and does not only touch it. */
const overshoot = 0.02;
const longestTapPixels = 8;

/** Where the player has pointed while the history is open. Once a click or a tap has pinned it, only another moves it. */
export const pointed = signal<(Pixel & { isPinned: boolean }) | null>(null);

export function sightThrough({ x, y }: Pixel, session: Session, { viewer, canvas }: Stage): Sight {
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight), viewer.lens);
  const { origin, direction } = caster.ray;
  const hit = session.client.pointAt(x, y);
  const length = hit === null ? longestSight : origin.distanceTo(new Vector3(...hit)) + overshoot;
  return { origin: origin.toArray(), direction: direction.toArray(), length };
}

/** Follows the pointer over the canvas, until the function that it returns is called. */
export function followPointing(canvas: HTMLCanvasElement): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let pressedAt: Pixel | null = null;
  let resting: ReturnType<typeof setTimeout> | undefined;

  function hover({ clientX: x, clientY: y, buttons }: PointerEvent): void {
    clearTimeout(resting);
    if (buttons === 0 && !pointed.peek()?.isPinned) {
      resting = setTimeout(() => {
        pointed.value = { x, y, isPinned: false };
      }, restMilliseconds);
    }
  }

  function press({ clientX: x, clientY: y, button, isPrimary }: PointerEvent): void {
    pressedAt = button === 0 && isPrimary ? { x, y } : null;
  }

  function release({ clientX: x, clientY: y }: PointerEvent): void {
    if (pressedAt !== null && Math.hypot(x - pressedAt.x, y - pressedAt.y) <= longestTapPixels) {
      clearTimeout(resting);
      pointed.value = { x, y, isPinned: true };
    }
  }

  canvas.addEventListener("pointermove", hover, options);
  canvas.addEventListener("pointerleave", () => clearTimeout(resting), options);
  canvas.addEventListener("pointerdown", press, options);
  canvas.addEventListener("pointerup", release, options);
  return () => {
    listening.abort();
    clearTimeout(resting);
    pointed.value = null;
  };
}
