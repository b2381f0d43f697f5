import type { Vector } from "trowel";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { helpIsOpen } from "../ui/help.tsx";
import { shapes } from "../ui/shapes.tsx";

// These go by a key's place, not its letter, so that they lie under the left hand on any layout.
const flightKeys: Record<string, Vector> = {
  KeyD: [1, 0, 0],
  KeyA: [-1, 0, 0],
  KeyE: [0, 1, 0],
  KeyC: [0, -1, 0],
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
};

export function listenToKeys(session: Session, stage: Stage): void {
  listenToFlightKeys(stage);
  window.addEventListener("keydown", (event) => {
    const action = helpIsOpen.value ? undefined : actionFor(event, session, stage);
    if (action !== undefined) {
      event.preventDefault();
      if (!event.repeat) {
        action();
      }
    }
  });
}

function isShortcut(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}

function actionFor(event: KeyboardEvent, session: Session, stage: Stage): (() => void) | undefined {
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
  const shape = shapes.find((_, index) => event.code === `Digit${index + 1}`)?.shape;
  if (shape !== undefined) {
    return () =>
      session.attempt((client) => {
        client.setTool("build");
        return client.changeSettings({ shape });
      });
  }
  switch (event.code) {
    case "KeyQ":
      return () => session.act((client) => client.setTool(client.state().tool === "build" ? "select" : "build"));
    case "KeyF":
      return () => stage.focus();
    case "Escape":
      return () => session.act((client) => client.backOut());
    case "Delete":
    case "Backspace":
      return () => session.attempt((client) => client.deleteSelection());
    default:
      return undefined;
  }
}

function listenToFlightKeys(stage: Stage): void {
  const held = new Map<string, Vector>();

  function follow(event: KeyboardEvent): void {
    const direction = flightKeys[event.code];
    if (isShortcut(event) || helpIsOpen.value) {
      // macOS reports no key's release while Command is down.
      held.clear();
    } else if (event.type === "keydown" && direction !== undefined) {
      held.set(event.code, direction);
    } else {
      held.delete(event.code);
    }
    stage.camera.fly([...held.values()], event.shiftKey);
  }

  window.addEventListener("keydown", follow);
  window.addEventListener("keyup", follow);
  window.addEventListener("blur", () => {
    held.clear();
    stage.camera.fly([], false);
  });
}
