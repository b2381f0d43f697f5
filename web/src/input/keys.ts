import { undecided } from "../files/importing.ts";
import { notices } from "../notices.ts";
import { openQuestion } from "../questions.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { closeDrawer, openDrawer } from "../ui/drawer.tsx";
import { helpIsOpen, openHelp } from "../ui/help.tsx";
import { shapes } from "../ui/shapes.tsx";
import { aimToolIfUnaimed, clickAtAim, stepAim } from "./aim.ts";
import type { Buttons } from "./buttons.ts";
import { isGesturing } from "./pointer.ts";
import { shortcutFor, shortcuts } from "./shortcuts.ts";

export function listenToKeys(session: Session, buttons: Buttons): void {
  window.addEventListener("keydown", (event) => {
    buttons.hurry(event.shiftKey);
    const hasDialog = helpIsOpen.value || openQuestion.value !== null || session.state.value.writing !== null;
    if (isShortcut(event) || hasDialog) {
      // macOS reports no key's release while Command is down.
      buttons.stopFlying();
      buttons.stopNudging();
    }
    const action = hasDialog || isForControl(event) ? undefined : actionFor(event, session, buttons);
    if (action !== undefined) {
      event.preventDefault();
      if (!event.repeat || repeats(event, session)) {
        action();
        aimToolIfUnaimed(session);
      }
    }
  });
  window.addEventListener("keyup", (event) => {
    buttons.hurry(event.shiftKey);
    buttons.release(event.code);
  });
  window.addEventListener("blur", () => buttons.stopFlying());
}

function isShortcut(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}

function isUndoOrRedo(event: KeyboardEvent): boolean {
  const shortcut = isShortcut(event) ? shortcutFor(event) : undefined;
  return shortcut === shortcuts.undo || shortcut === shortcuts.redo;
}

/** A text box takes every key that it has a use for, and any other input the keys that work it. */
function isForControl(event: KeyboardEvent): boolean {
  const { target, code } = event;
  if (target instanceof HTMLTextAreaElement) {
    return true;
  }
  if (target instanceof HTMLInputElement && target.type === "text") {
    return target.readOnly ? isShortcut(event) : !(isUndoOrRedo(event) && target.hasAttribute("data-committed"));
  }
  const isInput = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  const worksInput = /^(Arrow|Page|Home|End)/.test(code) && isInput && target.type !== "checkbox";
  return worksInput || ((isInput || target instanceof HTMLButtonElement) && /^(Space|Enter|NumpadEnter)$/.test(code));
}

function repeats(event: KeyboardEvent, session: Session): boolean {
  if (isShortcut(event)) {
    const { undoCount, redoCount, unanswered } = session.state.value;
    const shortcut = shortcutFor(event);
    // Asking twice drops a step that is refused, and a key that is only held down has not asked twice.
    if (unanswered > 0 || notices.value.some(({ tone }) => tone === "bad")) {
      return false;
    }
    return (shortcut === shortcuts.undo && undoCount > 0) || (shortcut === shortcuts.redo && redoCount > 0);
  }
  return session.client.controlOf(event.code)?.startsWith("nudge") ?? false;
}

function actionFor(event: KeyboardEvent, session: Session, buttons: Buttons): (() => void) | undefined {
  if (isShortcut(event)) {
    const shortcut = event.altKey ? undefined : shortcutFor(event);
    // Text that has been marked, as in a message, is the browser's to copy.
    const isBrowsers = shortcut === shortcuts.copy && getSelection()?.isCollapsed === false;
    return shortcut === undefined || isBrowsers ? undefined : () => shortcut.run(session);
  }
  if (event.key === "?") {
    return () => openHelp(session);
  }
  if (/^Digit[1-9]$/.test(event.code)) {
    return () => chooseByNumber(Number(event.code.at(-1)) - 1, session, buttons.stage);
  }
  const control = session.client.controlOf(event.code);
  if (control !== null) {
    return () => stepAim(session, control, event.shiftKey) || buttons.press(event.code, event.shiftKey);
  }
  switch (event.code) {
    case "Escape":
      return () => backOut(session);
    case "Enter":
    case "NumpadEnter":
      return () => clickAtAim(session, event.shiftKey);
    case "F3":
      return () => buttons.toggleMeter();
    case "Delete":
    case "Backspace":
      return () => session.work("Deleting", (client) => client.deleteOrCancel());
    default:
      return undefined;
  }
}

/** Out of a gesture, or else a drawer, or else as the tools do. */
export function backOut(session: Session): void {
  if (isGesturing(session.client.state()) || (undecided.value === null && openDrawer.value === null)) {
    session.act((client) => client.backOut());
  } else if (undecided.value !== null) {
    undecided.value = null;
  } else {
    closeDrawer();
  }
}

/** A piece that the palette lists while building with pieces, and otherwise a shape. */
function chooseByNumber(index: number, session: Session, { palette }: Stage): void {
  const game = session.game.value;
  const piece = palette.listed[index]?.name;
  const shape = shapes[index]?.shape;
  if (session.client.state().isOnGrid || game?.allowsParts === false) {
    if (piece !== undefined) {
      session.act((client) => client.holdNew(piece, ""));
    }
  } else if (shape !== undefined) {
    session.attempt((client) => {
      client.setTool("build");
      return client.changeSettings({ shape });
    });
  }
}
