import { Check, Magnet, RotateCw, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Control, State } from "trowel";
import { upgradeCountOf } from "../features.ts";
import type { Session } from "../session.ts";

function labelOfConfirm({ tool, pieceTool, pieceOptions, isCarrying, ghost }: State): string {
  if (tool === "remove") {
    const isOnPart = ghost !== null && pieceTool.target === 0;
    return pieceOptions.removeStores && !isOnPart ? "Store" : "Demolish";
  }
  if (tool === "repair" || tool === "upgrade") {
    return tool === "repair" ? "Repair" : "Upgrade";
  }
  return tool === "move" && !isCarrying ? "Pick up" : "Place";
}

/** What a click and its keys would do to a ghost, for a screen that has neither. */
export function TouchButtons({ session }: { session: Session }): JSX.Element {
  const state = session.state.value;
  const holdsFreePiece = session.game.value?.palette.some(
    ({ name, slot }) => name === state.pieceTool.piece && slot === "free",
  );
  const working = (control: Control) => (): void => session.attempt((client) => client.work(control));
  return (
    <section class="touch" aria-label="Touch controls">
      <button type="button" class="panel" onClick={working("cancel")}>
        <X /> Cancel
      </button>
      {state.isOnGrid && (state.pieceTool.piece !== "" || state.isCarrying) && (
        <button type="button" class="panel" data-repeats onClick={working("rotate")}>
          <RotateCw /> Rotate
        </button>
      )}
      {upgradeCountOf(session) > 1 && (
        <button type="button" class="panel" data-repeats onClick={working("rotate")}>
          <RotateCw /> Other
        </button>
      )}
      {state.isOnGrid && holdsFreePiece && (
        <button
          type="button"
          class="panel"
          aria-label="Snap"
          aria-pressed={state.pieceOptions.snaps}
          onClick={working("snapping")}
        >
          <Magnet />
        </button>
      )}
      <button type="button" class="panel confirm" disabled={state.ghost?.refusal !== null} onClick={working("place")}>
        <Check /> {labelOfConfirm(state)}
      </button>
    </section>
  );
}
