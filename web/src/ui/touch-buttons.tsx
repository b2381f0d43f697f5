import { Check, RotateCw, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Control, State } from "trowel";
import type { Session } from "../session.ts";

function labelOfConfirm({ tool, pieceTool, pieceOptions }: State): string {
  if (tool === "remove") {
    return pieceOptions.removeStores ? "Store" : "Demolish";
  }
  return tool === "move" && pieceTool.held === 0 ? "Pick up" : "Place";
}

/** The grid tool's three keys, for a screen that has none. */
export function TouchButtons({ session }: { session: Session }): JSX.Element {
  const state = session.state.value;
  const working = (control: Control) => (): void => session.attempt((client) => client.work(control));
  return (
    <section class="touch" aria-label="Touch controls">
      <button type="button" class="panel" onClick={working("cancel")}>
        <X /> Cancel
      </button>
      {state.pieceTool.piece !== "" && (
        <button type="button" class="panel" onClick={working("rotate")}>
          <RotateCw /> Rotate
        </button>
      )}
      <button type="button" class="panel confirm" disabled={state.ghost?.refusal !== null} onClick={working("place")}>
        <Check /> {labelOfConfirm(state)}
      </button>
    </section>
  );
}
