import type { JSX } from "preact";
import type { State } from "trowel";

function adviceFor(state: State): string {
  if (state.tool === "build") {
    return "Click to place · 1 to 6 choose a shape · Q stops building";
  }
  if (state.dragOffset !== null) {
    return "Let go to put it down · Esc puts it back";
  }
  if (state.selectedCount > 0) {
    return "Drag to move · Shift-click adds · Delete removes";
  }
  return "Q builds · Click or draw a rectangle to select · Right-drag orbits · WASD flies";
}

/** What can be done now, or why the ghost cannot be placed. */
export function Hint({ state }: { state: State }): JSX.Element {
  const refusal = state.ghost?.refusal;
  if (refusal) {
    return <p class="hint refused">{[refusal.line, refusal.detail].filter(Boolean).join(" · ")}</p>;
  }
  return <p class="hint">{adviceFor(state)}</p>;
}
