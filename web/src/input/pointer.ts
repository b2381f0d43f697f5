import { signal } from "@preact/signals";
import type { State } from "trowel";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { openDrawer } from "../ui/drawer.tsx";
import { aimByPointer, loseAim } from "./aim.ts";
import type { Buttons } from "./buttons.ts";

/** In the order of `MouseEvent.button`, each with its bit of `MouseEvent.buttons`. */
export const mouseButtons = [
  { key: "MouseLeft", bit: 1 },
  { key: "MouseMiddle", bit: 4 },
  { key: "MouseRight", bit: 2 },
] as const;

/** Whether the last pointer to come down was a finger. */
export const usesTouch = signal(matchMedia("(pointer: coarse)").matches);
/** Stands in for Shift where there is no keyboard. */
export const addsToSelection = signal(false);
export const cursorIsCaptured = signal(false);

/** Whether the selection is being moved by a pointer or a key, or a rectangle is being drawn. */
export function isGesturing(state: State): boolean {
  return state.motion !== null || state.pulled !== null || state.rectangle !== null;
}

/** Forwards the pointer and its buttons. With Alt, or with a second finger, a press is the camera's alone. */
export function listenToPointer(canvas: HTMLCanvasElement, session: Session, stage: Stage, buttons: Buttons): void {
  const pixel = { x: 0, y: 0 };
  const cancel = (): void => session.act((client) => client.cancel());

  function move(event: PointerEvent): void {
    if (cursorIsCaptured.value) {
      stage.viewer.turn(event.movementX, event.movementY);
    }
    pixel.x = cursorIsCaptured.value ? pixel.x + event.movementX : event.clientX;
    pixel.y = cursorIsCaptured.value ? pixel.y + event.movementY : event.clientY;
    aimByPointer(session, pixel, event.pointerType === "touch");
  }

  function press(event: PointerEvent, key: string): void {
    // Whatever is being typed takes effect first, and the keys go back to the tools.
    (document.activeElement as HTMLElement | null)?.blur();
    if (!cursorIsCaptured.value) {
      canvas.setPointerCapture(event.pointerId);
    }
    // While the history is open, a click asks about what is there, and what shows may not be what stands.
    if (openDrawer.value === "history" && (key === "MouseLeft" || key === "Touch")) {
      return;
    }
    const isAdding = key === "Touch" && addsToSelection.value && session.state.value.isSelecting;
    buttons.press(key, isAdding || event.shiftKey || event.ctrlKey || event.metaKey);
  }

  function release(event: PointerEvent, key: string): void {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    if (!cursorIsCaptured.value && under !== canvas && !under?.closest(".toasts")) {
      // Let go over a panel, or outside the window. A message that happens to be showing is no reason.
      cancel();
    }
    buttons.release(key);
    if (key === "Touch") {
      stage.uncovering.keepClear(session.client.pointAt(event.clientX, event.clientY));
    }
  }

  // While one button is held, another's press or release arrives as a move, so every event is read the same way.
  function follow(event: PointerEvent): void {
    if (!event.isPrimary) {
      cancel();
      return;
    }
    move(event);
    const button = mouseButtons[event.button];
    const key = event.pointerType === "touch" ? "Touch" : button?.key;
    if (button === undefined || key === undefined) {
      return;
    }
    if ((event.buttons & button.bit) === 0) {
      release(event, key);
    } else if (!event.altKey) {
      press(event, key);
    }
  }

  canvas.addEventListener("pointerdown", follow);
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerup", follow);
  canvas.addEventListener("pointerleave", ({ relatedTarget }) => {
    // While the pointer is on a panel the ghost stays where it was, to show what the settings do to it.
    if (
      !(
        relatedTarget instanceof Element &&
        relatedTarget.closest(".inspector, .options") &&
        session.state.value.tool === "build"
      )
    ) {
      loseAim(session);
    }
  });
  canvas.addEventListener("pointercancel", cancel);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  window.addEventListener("blur", cancel);
  window.addEventListener("pointerdown", (event) => {
    usesTouch.value = event.pointerType === "touch";
  });
  window.addEventListener("click", ({ detail }) => {
    // Or Space would press the button again, where the player means to jump.
    if (detail > 0 && stage.viewer.isOnFoot.value && document.activeElement instanceof HTMLButtonElement) {
      document.activeElement.closest<HTMLElement>(".layout button")?.blur();
    }
  });
  document.addEventListener("pointerlockchange", () => {
    cursorIsCaptured.value = document.pointerLockElement === canvas;
    stage.viewer.setCursorCaptured(cursorIsCaptured.value);
    session.act((client) => client.setCursorCaptured(cursorIsCaptured.value));
  });
}
