import type { Area, Blueprint, Game, Holdings, MotionState, Roster } from "./game.ts";
import type { GhostDrawing, State } from "./state.ts";
import type { Batch, Bounds, Drawing, Explanation, Refusal, Selection, Settings, Vector } from "./values.ts";

/** What changes seldom. Each gives the same object until it has changed, so `!==` tells whether to show it anew. */
export interface News {
  /** Null until the room has sent it. */
  game(): Game | null;
  areas(): Area[];
  holdings(): Holdings;
  blueprints(): Blueprint[];
  settings(): Settings;
  selection(): Selection;
}

/** What there is to show. */
export interface Showing {
  state(): State;
  explain(refusal: Pick<Refusal, "reason" | "detail">): Explanation;
  /** The point of the world that shows at a pixel. */
  pointAt(x: number, y: number): Vector | null;
  groundHeightAt(x: number, z: number): number | null;
  selectionBounds(): Bounds | null;
  /** A place where something is built. Until `attend` is called, the client holds what is near it. */
  home(): Vector;
  /** A piece at rest, for a picture of it. */
  drawPiece(piece: string, variant: string): Drawing;
  /** Empty unless the blueprint `isLoaded`. It is then fetched, and `blueprints()` changes once it has arrived. */
  drawBlueprint(name: string): Drawing;
  /** The part that the settings describe, at the origin. */
  drawSample(): Drawing;
  /** In the order of the numbers that instances give them. */
  materialNames(): string[];

  /** For a new view: the calls that follow give everything again. */
  redraw(): void;
  /** The batches that differ from when this was last called. This and the rest are for the one view that draws them. */
  takeBatches(): Batch[];
  /** These give null unless there is news since they were last called. */
  takeGhost(): GhostDrawing | null;
  takeRoster(): Roster | null;
  takeMotionState(): MotionState | null;
  /** The earlier name of `takeRoster`. */
  takeCompany(): Roster | null;
  /** The earlier name of `takeMotionState`. */
  takeStir(): MotionState | null;
  /** The navmesh near the focus, nine numbers to a triangle. */
  takePaths(): Float64Array | null;
}
