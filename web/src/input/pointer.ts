import type { Session } from "../session.ts";

const mainButton = 1;

/** Forwards the pointer and its main button to the tool. The other buttons, Alt and further fingers are the camera's. */
export function listenToPointer(canvas: HTMLCanvasElement, session: Session): void {
  let wasDown = false;

  // While one button is held, another's press or release arrives as a move, so every event is read the same way.
  function follow(event: PointerEvent): void {
    if (!event.isPrimary) {
      session.act((client) => client.cancel());
      return;
    }
    const isDown = (event.buttons & mainButton) !== 0;
    session.act((client) => client.movePointer(event.clientX, event.clientY));
    if (isDown && event.button === 0 && !event.altKey) {
      canvas.setPointerCapture(event.pointerId);
      session.act((client) => client.press(event.shiftKey || event.ctrlKey || event.metaKey));
    } else if (wasDown && !isDown && document.elementFromPoint(event.clientX, event.clientY) !== canvas) {
      // Let go over a panel, or outside the window.
      session.act((client) => client.cancel());
    } else if (wasDown && !isDown) {
      session.attempt((client) => client.release());
    }
    wasDown = isDown;
  }

  canvas.addEventListener("pointerdown", follow);
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerup", follow);
  canvas.addEventListener("pointerleave", () => session.act((client) => client.losePointer()));
  canvas.addEventListener("pointercancel", () => session.act((client) => client.cancel()));
  window.addEventListener("blur", () => session.act((client) => client.cancel()));
}
