import { signal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Game } from "trowel";
import { keyFor, walkingKeys } from "../input/bindings.ts";
import { usesTouch } from "../input/pointer.ts";
import { keysOf, shortcuts } from "../input/shortcuts.ts";
import { recall, remember } from "../preferences.ts";
import type { Session } from "../session.ts";
import { Drawer } from "./drawer.tsx";

const isNewcomer = signal(recall("welcome").isSeen !== true);

function dismiss(): void {
  isNewcomer.value = false;
  remember("welcome", { isSeen: true });
}

function stepsFor(session: Session, game: Game): [input: string, effect: string][] {
  if (usesTouch.value) {
    return [
      [game.allowsParts ? "The hammer" : "The blocks", "then tap to build"],
      ["Tap", "to select, and drag to move"],
      [game.hasReach ? "Drag on nothing" : "Two fingers", "to look around"],
    ];
  }
  return [
    [game.hasReach ? walkingKeys(session) : "", "to walk"],
    [keyFor(session, game.allowsParts ? "build_parts" : "build_pieces"), "then click to build"],
    ["Drag", "anything to move it"],
    ["Right-drag", "to look around"],
    [game.allowsUndo ? keysOf(shortcuts.undo) : "", "takes a step back"],
    [game.hasReach ? "" : keyFor(session, "on_foot"), "to walk about"],
    ["?", "shows every control"],
  ];
}

/** The first steps, until the player has dismissed them or made an edit. */
export function Welcome({ session, game }: { session: Session; game: Game }): JSX.Element | null {
  const firstUndoCount = useRef(session.state.peek().undoCount).current;
  useSignalEffect(() => {
    const { unanswered, undoCount } = session.state.value;
    if (isNewcomer.value && (unanswered > 0 || undoCount !== firstUndoCount)) {
      dismiss();
    }
  });
  if (!isNewcomer.value || session.playerWith()?.role === "visitor") {
    return null;
  }
  return (
    <Drawer title="Start building" onClose={dismiss}>
      {stepsFor(session, game)
        .filter(([input]) => input !== "")
        .map(([input, effect]) => (
          <p key={effect} class="step">
            <kbd>{input}</kbd> {effect}
          </p>
        ))}
      <p>Every edit is saved as you make it.</p>
    </Drawer>
  );
}
