import { signal } from "@preact/signals";
import type { Control } from "trowel";
import type { Pixel } from "../pixel.ts";
import type { Session } from "../session.ts";

// Where the tools are aimed: by the pointer, or for a player without one, by the arrow keys.

const stepPixels = 12;
const hurriedStepPixels = 48;

const steps: Partial<Record<Control, Pixel>> = {
  nudge_left: { x: -1, y: 0 },
  nudge_right: { x: 1, y: 0 },
  nudge_forward: { x: 0, y: -1 },
  nudge_back: { x: 0, y: 1 },
};

/** Null unless the keys were the last to move the aim. */
export const keyboardAim = signal<Pixel | null>(null);

let aim: Pixel | null = null;

export function aimByPointer(session: Session, pixel: Pixel, isTouch: boolean): void {
  aim = { ...pixel };
  keyboardAim.value = null;
  session.act((client) => client.movePointer(pixel.x, pixel.y, isTouch));
}

export function loseAim(session: Session): void {
  aim = null;
  keyboardAim.value = null;
  session.act((client) => client.losePointer());
}

function aimByKeys(session: Session, step: Pixel): void {
  const { x, y } = aim ?? { x: innerWidth / 2, y: innerHeight / 2 };
  const pixel = { x: Math.min(Math.max(x + step.x, 0), innerWidth), y: Math.min(Math.max(y + step.y, 0), innerHeight) };
  aimByPointer(session, pixel, false);
  keyboardAim.value = pixel;
}

/** A tool that a key has taken up is aimed at the middle of the view, unless the pointer is aiming it. */
export function aimToolIfUnaimed(session: Session): void {
  if (aim === null && !session.client.state().isSelecting) {
    aimByKeys(session, { x: 0, y: 0 });
  }
}

/** The nudge keys move the aim while there is nothing for them to nudge. False for any other control. */
export function stepAim(session: Session, control: Control | null, isHurried: boolean): boolean {
  const step = control === null ? undefined : steps[control];
  const { isSelecting, selectedCount } = session.client.state();
  if (step === undefined || (isSelecting && selectedCount > 0)) {
    return false;
  }
  // Or Enter would press the button that last had the focus.
  (document.activeElement as HTMLElement | null)?.blur();
  const length = isHurried ? hurriedStepPixels : stepPixels;
  aimByKeys(session, { x: step.x * length, y: step.y * length });
  return true;
}

export function clickAtAim(session: Session, extend: boolean): void {
  session.attempt((client) =>
    client.state().isOnGrid ? client.work("place") : (client.press("MouseLeft", extend) ?? client.release("MouseLeft")),
  );
}
