import type { JSX } from "preact";
import type { Control, Game, State, Tool } from "trowel";
import { keyFor, walkingKeys } from "../input/bindings.ts";
import { usesTouch } from "../input/pointer.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";

/** Names a control's key before the words; empty if it has no key. */
type Keyed = (control: Control, words: string) => string;

function gridAdvice({ tool, pieceTool, pieceOptions, hovered }: State, game: Game, keyed: Keyed): string[] {
  const kind = game.palette.find(({ name }) => name === pieceTool.piece);
  if (pieceTool.piece === "" && tool !== "place" && hovered !== 0 && pieceTool.target === 0) {
    return ["That is a part: use Select to drag or delete it"];
  }
  if (tool === "remove") {
    return [
      keyed("place", pieceOptions.removeStores ? "stores a piece" : "demolishes a piece"),
      keyed("cancel", "stops"),
    ];
  }
  if (pieceTool.piece === "") {
    return [tool === "move" ? keyed("place", "picks a piece up") : "Choose a piece", keyed("cancel", "stops")];
  }
  const laysRuns = pieceTool.held === 0 && kind?.slot !== "inside";
  return [
    keyed("place", "places"),
    laysRuns ? `Drag lays ${kind?.slot === "wall" ? "a line" : "a rectangle"}` : "",
    keyed("rotate", "turns"),
    keyed("cancel", tool === "move" ? "puts it back" : "stops"),
  ];
}

function handleAdvice({ tool, selectedCount, handles }: State, nudges: string): string[] {
  if (selectedCount === 0) {
    return ["Select something to give it handles"];
  }
  return tool === "resize" && handles.length === 0
    ? ["Pieces have one size"]
    : ["Pull a handle, or type an amount", nudges];
}

function adviceFor(state: State, game: Game, keyed: Keyed): string[] {
  if (state.isOnGrid) {
    return gridAdvice(state, game, keyed);
  }
  const turning = [keyed("rotate", "turns"), keyed("tilt", "tilts")];
  if (state.pulled !== null || state.motion !== null) {
    return [...(state.pulled === null ? turning : []), "Let go to put it down", "Esc puts it back"];
  }
  const nudges = keyed("nudge_left", keyed("nudge_right", "nudge"));
  const byTool: Partial<Record<Tool, string[]>> = {
    build: ["Click to place", ...turning, "1 to 6 choose a shape"],
    paint: ["Click or brush over parts", keyed("pipette", "is the pipette")],
    pipette: ["Click what you want more of", "Esc goes back"],
    paste: ["Click to place", "Shift-click places more", ...turning],
  };
  if (!state.isSelecting) {
    return byTool[state.tool] ?? [];
  }
  if (state.tool !== "select") {
    return handleAdvice(state, nudges);
  }
  if (state.selectedCount > 0) {
    return ["Drag to move", nudges, "Shift-click adds", game.allowsDemolishing ? "Delete removes" : ""];
  }
  const building = game.allowsParts ? keyed("build_parts", "builds") : keyed("build_pieces", "builds");
  return [building, "Click or draw a rectangle to select", "Right-drag orbits", "? shows the controls"];
}

function touchAdviceFor(state: State): string[] {
  if (state.isOnGrid) {
    return ["Tap to aim", "Drag to orbit"];
  }
  const verbs: Partial<Record<Tool, string>> = { build: "place", paste: "place", paint: "paint", pipette: "pick" };
  return [`Tap to ${verbs[state.tool] ?? "select"}`, "Two fingers orbit and zoom"];
}

function walkingAdvice(session: Session, game: Game, keyed: Keyed): string[] {
  if (usesTouch.value) {
    return ["Drag to look around", session.state.value.isOnGrid ? "Tap to aim" : "Tap to select"];
  }
  const building = keyed(game.allowsParts ? "build_parts" : "build_pieces", "builds");
  return [
    `${walkingKeys(session)} walk`,
    keyed("jump", "jumps"),
    "Right-drag looks",
    building,
    keyed("on_foot", "flies"),
  ];
}

function shownAdvice(session: Session, isOnFoot: boolean, game: Game): string[] {
  const state = session.state.value;
  const keyed: Keyed = (control, words) => keyFor(session, control) && `${keyFor(session, control)} ${words}`;
  const isIdle = state.tool === "select" && state.selectedCount === 0;
  if (session.playerWith()?.role === "visitor" && state.isSelecting) {
    const flying = usesTouch.value ? "Two fingers orbit and zoom" : "Right-drag orbits";
    return [isOnFoot ? (walkingAdvice(session, game, keyed)[0] ?? "") : flying, "To build, ask the owner"];
  }
  if (isOnFoot && (isIdle || (usesTouch.value && state.isOnGrid))) {
    return walkingAdvice(session, game, keyed);
  }
  return usesTouch.value ? touchAdviceFor(state) : adviceFor(state, game, keyed);
}

/** What can be done now. */
export function Hint({ session, stage, game }: { session: Session; stage: Stage; game: Game }): JSX.Element {
  return <p class="hint">{shownAdvice(session, stage.viewer.isOnFoot.value, game).filter(Boolean).join(" · ")}</p>;
}
