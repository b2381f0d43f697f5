import type { JSX } from "preact";
import type { Control, Game, State, Tool } from "trowel";
import { upgradeCountOf } from "../features.ts";
import { keyboardAim } from "../input/aim.ts";
import { keyFor, walkingKeys } from "../input/bindings.ts";
import { usesGamepad } from "../input/gamepad.ts";
import { usesTouch } from "../input/pointer.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { openDrawer } from "./drawer.tsx";

/** Names a control's key before the words; empty if it has no key. */
type Keyed = (control: Control, words: string) => string;

function gridAdvice(state: State, game: Game, keyed: Keyed): string[] {
  const { tool, pieceTool, pieceOptions, ghost } = state;
  const kind = game.palette.find(({ name }) => name === pieceTool.piece);
  if (tool === "remove") {
    const ofPiece = pieceOptions.removeStores ? "stores a piece" : "demolishes a piece";
    return [
      keyed("place", ghost !== null && pieceTool.target === 0 ? "deletes this part" : ofPiece),
      keyed("cancel", "stops"),
    ];
  }
  if (tool === "repair" || tool === "upgrade") {
    return [keyed("place", `${tool}s a piece`), keyed("cancel", "stops")];
  }
  if (pieceTool.piece === "" && !state.isCarrying) {
    return [tool === "move" ? keyed("place", "picks something up") : "Choose a piece", keyed("cancel", "stops")];
  }
  const laysRuns = tool === "place" && pieceTool.held === 0 && (kind?.slot === "wall" || kind?.slot === "floor");
  return [
    keyed("place", "places"),
    laysRuns ? `Drag lays ${kind?.slot === "wall" ? "a line" : "a rectangle"}` : "",
    keyed("rotate", "turns"),
    kind?.slot === "free" ? keyed("snapping", pieceOptions.snaps ? "stops snapping" : "snaps again") : "",
    kind?.strength ? keyed("show_support", "shows support") : "",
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
    extend: state.guides?.pickedFace.length
      ? ["Click the surface that it is to meet", "Esc chooses again"]
      : ["Click the face to extend"],
    measure: ["Click two points", "Corners and middles snap", "Esc starts again"],
    pivot: ["Click a corner, an edge or a face to turn about", "Esc goes back"],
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

function touchAdviceFor({ tool, isSelecting, selectedCount }: State): string[] {
  if (isSelecting && selectedCount > 0) {
    return [tool === "select" ? "Drag it to move it" : "Pull a handle", "Swipe elsewhere to look around"];
  }
  const verbs: Partial<Record<Tool, string>> = {
    paint: "paint",
    pipette: "pick",
    extend: "choose a face, and then what it meets",
    measure: "choose two points",
    pivot: "put the pivot",
  };
  return [`Tap to ${isSelecting ? "select" : (verbs[tool] ?? "aim")}`, "Swipe to look around"];
}

function gamepadAdvice({ tool, isSelecting }: State, isOnFoot: boolean): string[] {
  return [
    `RT ${isSelecting ? "selects and drags" : "clicks"}`,
    tool === "place" || tool === "build" || isSelecting ? "LB and RB choose what to build" : "",
    isSelecting ? "X uses" : "Y turns",
    "◀ ▶ change tool",
    isOnFoot ? "A jumps" : "▲ walks",
    isSelecting ? "" : "B stops",
  ];
}

function walkingAdvice(session: Session, game: Game, keyed: Keyed): string[] {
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
  if (!session.holdings.value.permissions.build && state.isSelecting) {
    const moving = isOnFoot ? `${walkingKeys(session)} walk` : "Right-drag orbits";
    return [usesTouch.value ? "Swipe to look around" : moving, "To build, ask the owner"];
  }
  if (openDrawer.value === "history") {
    return [usesTouch.value ? "Swipe to look around" : "Right-drag looks around", "Close the history to build"];
  }
  if (state.isAwaitingGroup) {
    return ["Loading the rest of that group"];
  }
  if (usesGamepad.value) {
    return gamepadAdvice(state, isOnFoot);
  }
  if (usesTouch.value) {
    return touchAdviceFor(state);
  }
  if (keyboardAim.value !== null && !(state.isSelecting && state.selectedCount > 0)) {
    return ["The arrows aim", "Enter clicks", keyed("rotate", "turns"), "Esc stops"];
  }
  if (upgradeCountOf(session) > 1) {
    return [keyed("rotate", "chooses another upgrade"), ...adviceFor(state, game, keyed)];
  }
  const isIdle = state.tool === "select" && state.selectedCount === 0;
  return isOnFoot && isIdle ? walkingAdvice(session, game, keyed) : adviceFor(state, game, keyed);
}

/** What can be done now. */
export function Hint({ session, stage, game }: { session: Session; stage: Stage; game: Game }): JSX.Element {
  return <p class="hint">{shownAdvice(session, stage.viewer.isOnFoot.value, game).filter(Boolean).join(" · ")}</p>;
}
