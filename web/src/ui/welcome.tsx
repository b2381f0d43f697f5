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

/** By the game's name, the welcomes that have been seen. `isSeen` stands for all of them. */
const seen = signal(recall("welcome"));

export function Greeting({ game }: { game: Game }): JSX.Element | null {
  return game.welcome === "" ? null : <p class="greeting">{game.welcome.trim()}</p>;
}

function stepsFor(session: Session, game: Game): [input: string, effect: string][] {
  if (usesTouch.value) {
    return [
      [game.hasReach ? "The stick" : "", "to walk"],
      ["Swipe", "to look around, and pinch to zoom"],
      [game.allowsParts ? "Parts" : "Pieces", "then tap to aim, and press Place"],
      ["Tap", "to select, and then drag it to move it"],
    ];
  }
  return [
    [game.hasReach ? walkingKeys(session) : "", "to walk"],
    [keyFor(session, game.allowsParts ? "build_parts" : "build_pieces"), "then click to build"],
    ["Drag", "anything to move it"],
    ["Right-drag", "to look around"],
    [
      game.allowsUndo ? keysOf(shortcuts.undo) : "",
      game.allowsDemolishing ? "takes a step back" : "takes back a move, but not a purchase",
    ],
    [game.allowsDemolishing ? "" : keyFor(session, "remove_pieces"), "stores a piece for later"],
    [game.hasReach ? "" : keyFor(session, "on_foot"), "to walk about"],
    ["?", "shows every control"],
  ];
}

/** The first steps, until the player has dismissed them or made an edit. */
export function Welcome({ session, game }: { session: Session; game: Game }): JSX.Element | null {
  const first = useRef(session.state.peek()).current;
  const key = `game ${game.name}`;
  const isNew = (): boolean => seen.value.isSeen !== true && seen.value[key] !== true;
  const dismiss = (): void => {
    seen.value = { ...seen.value, [key]: true };
    remember("welcome", seen.value);
  };
  useSignalEffect(() => {
    const { unanswered, undoCount, tool } = session.state.value;
    // On a phone it would cover the ghost.
    const isInTheWay = usesTouch.value && tool !== first.tool;
    if (isNew() && (unanswered > 0 || undoCount !== first.undoCount || isInTheWay)) {
      dismiss();
    }
  });
  if (!isNew() || !session.holdings.value.permissions.build) {
    return null;
  }
  return (
    <Drawer title="Start building" onClose={dismiss}>
      <Greeting game={game} />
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
