import type { Area, Blueprint, Game, Holdings, MotionState, Roster } from "./game.ts";
import type { GhostDrawing, State } from "./state.ts";
import type {
  Batch,
  Bounds,
  Drawing,
  Explanation,
  LightsAndSigns,
  Refusal,
  Selection,
  Settings,
  Vector,
} from "./values.ts";

/** State that seldom changes. Each method returns the same object until it changes, so `!==` tells when to redraw. */
export interface News {
  /** The game's definition; null until the room has sent it. */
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
  /** A place where something is built. Until `attend` is called, the client receives what is near it. */
  home(): Vector;
  /** Draws a piece unturned, for a picture of it. */
  drawPiece(piece: string, variant: string): Drawing;
  /** The colliders and the sockets of the pieces that are nearest to a point, for a game's author to check. */
  drawColliders(point: Vector): Drawing;
  /** The colliders of the pieces with support that are nearest to a point, each in the colour of its support. */
  drawSupport(point: Vector): Drawing;
  /**
   * Draws a blueprint. Unless it `isLoaded`, the drawing is empty and the blueprint is fetched; `blueprints()` changes
   * once it has arrived.
   */
  drawBlueprint(name: string): Drawing;
  /** The part that the settings describe, at the origin. */
  drawSample(): Drawing;
  /** The materials' names, indexed by the numbers that instances carry. */
  materialNames(): string[];

  /** Makes the `take` methods give everything again, for a new view. */
  redraw(): void;
  /** The batches that have changed since the last call. Only the one view that draws the client may call this. */
  takeBatches(): Batch[];
  /**
   * As `takeBatches`, for a camera at this point. Batches near it are smaller, and in a very large world the distance is
   * drawn coarsely. The work is spread over calls, so call it again in the next frame until it gives nothing.
   */
  takeBatchesFor(eye: Vector): Batch[];
  /**
   * The lights and the signs that matter to a camera at this point, or null if they have not changed since the last
   * call. Only the client's one view may call this.
   */
  takeLightsAndSigns(eye: Vector): LightsAndSigns | null;
  /**
   * The ghost's drawing, or null if it has not changed since the last call. Only the client's one view may call this.
   */
  takeGhost(): GhostDrawing | null;
  /**
   * The pieces that the edit in hand would bring down, or null if they have not changed since the last call. Only the
   * client's one view may call this.
   */
  takeCollapsing(): Drawing | null;
  /**
   * The other players, or null if nothing has changed since the last call. Only the client's one view may call this.
   */
  takeRoster(): Roster | null;
  /**
   * All that is moving, or null if nothing has changed since the last call. Only the client's one view may call this.
   */
  takeMotionState(): MotionState | null;
  /** An alias of `takeRoster`. */
  takeCompany(): Roster | null;
  /** An alias of `takeMotionState`. */
  takeStir(): MotionState | null;
  /**
   * The navmesh near the focus, nine numbers to a triangle, or null if it has not changed since the last call. Only the
   * client's one view may call this.
   */
  takePaths(): Float64Array | null;
}
