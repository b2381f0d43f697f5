import type { Session } from "../session.ts";
import { helpIsOpen } from "../ui/help.tsx";
import { shapes } from "../ui/shapes.tsx";
import type { Buttons } from "./buttons.ts";

export function listenToKeys(session: Session, buttons: Buttons): void {
  window.addEventListener("keydown", (event) => {
    buttons.hurry(event.shiftKey);
    if (isShortcut(event) || helpIsOpen.value) {
      // macOS reports no key's release while Command is down.
      buttons.stopFlying();
    }
    const action = helpIsOpen.value ? undefined : actionFor(event, session, buttons);
    if (action !== undefined) {
      event.preventDefault();
      if (!event.repeat) {
        action();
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

function actionFor(event: KeyboardEvent, session: Session, buttons: Buttons): (() => void) | undefined {
  if (isShortcut(event)) {
    const selectsAll = !event.altKey && event.key.toLowerCase() === "a";
    return selectsAll ? () => session.act((client) => client.selectAll()) : undefined;
  }
  if (event.key === "?") {
    return () => {
      session.act((client) => client.cancel());
      helpIsOpen.value = true;
    };
  }
  if (/^Digit[1-9]$/.test(event.code)) {
    return () => chooseByNumber(Number(event.code.at(-1)) - 1, session);
  }
  switch (event.code) {
    case "Escape":
      return () => session.act((client) => client.backOut());
    case "Delete":
    case "Backspace":
      return () => session.attempt((client) => client.deleteSelection());
    default:
      return session.client.controlOf(event.code) === null
        ? undefined
        : () => buttons.press(event.code, event.shiftKey);
  }
}

/** A piece of the palette while building with pieces, and otherwise a shape. */
function chooseByNumber(index: number, session: Session): void {
  const game = session.game.value;
  const piece = game?.palette[index]?.name;
  const shape = shapes[index]?.shape;
  if (session.state.value.isOnGrid || game?.allowsParts === false) {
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
