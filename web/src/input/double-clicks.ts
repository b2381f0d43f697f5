import type { Session } from "../session.ts";

// A mouse's double click is as the system counts it. A finger's is timed here, since not every browser counts taps.
const doubleTapMilliseconds = 350;
const doubleTapPixels = 24;

function isDoubleTap(first: PointerEvent, second: PointerEvent): boolean {
  return (
    second.timeStamp - first.timeStamp < doubleTapMilliseconds &&
    Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < doubleTapPixels
  );
}

/**
 * Keeps one gesture from acting twice, on whatever is under the pointer after its first click. A button that is meant
 * to be pressed again and again has `data-repeats`.
 */
export function guardAgainstDoubleClicks(canvas: HTMLCanvasElement, session: Session): void {
  const early = { capture: true };
  let before: PointerEvent | null = null;
  let press: PointerEvent | null = null;
  let isSecond = false;

  function notePress(event: PointerEvent): void {
    [before, press] = [press, event];
    isSecond = !isSecond && event.pointerType === "touch" && before !== null && isDoubleTap(before, event);
  }

  // Unlike a pointer event, this has the count of clicks.
  function noteCount({ detail, target }: MouseEvent): void {
    if (press?.pointerType === "touch" || detail !== 2) {
      return;
    }
    isSecond = true;
    if (target === canvas) {
      session.act((client) => (before?.target === canvas ? client.markDoubleClick() : client.cancel()));
    }
  }

  function checkClick(event: MouseEvent): void {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    const isRepeat = isSecond && button !== null && !button.hasAttribute("data-repeats");
    // A tap's click goes to what is there by then, which may be a panel that the tap itself brought up.
    const isStray = press?.target === canvas && event.target !== canvas;
    if (event.detail > 0 && (isRepeat || isStray)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  window.addEventListener("pointerdown", notePress, early);
  window.addEventListener("mousedown", noteCount, early);
  window.addEventListener("click", checkClick, early);
  // Or the tap could also put the focus in a field and bring up the keyboard.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}
