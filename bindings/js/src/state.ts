import type { Area } from "./game.ts";
import type {
  Bounds,
  Drawing,
  Handle,
  KeyTurn,
  Motion,
  PieceOptions,
  PieceToolState,
  Price,
  Rectangle,
  Refusal,
  Tool,
  Vector,
} from "./values.ts";

/** What a click would put down, pick up or remove, or what is being dragged. */
export interface Ghost {
  /** Of a run, only its last piece's. */
  bounds: Bounds;
  /** How far its drawing is to be moved. */
  offset: Vector;
  /** Whether it is drawn in place of the selection, as while that is resized. */
  replacesSelection: boolean;
  count: number;
  /** Of all that is new. */
  price: Price;
  /** The land that it would claim. */
  claim: Area | null;
  /** Whether removing it would give up the land that it claims. */
  endsClaim: boolean;
  /** How many objects that are in a claim would be left outside it. */
  stranded: number;
  /** What demolishing it gives back. */
  refund: Price;
  /** Why that cannot be done. */
  refusal: Refusal | null;
}

export interface GhostDrawing {
  drawing: Drawing;
  /** Null if it keeps its own. */
  color: number | null;
}

export interface State {
  /** Whether it is connected and in step with the room, so that it takes edits. */
  isLive: boolean;
  /** Whether all that was near has arrived, once. */
  isLoaded: boolean;
  /** Why room and page cannot go on with each other, so that connecting again is of no use; otherwise empty. */
  disconnectReason: string;
  /** The earlier name of `disconnectReason`. */
  farewell: string;
  /** How many requests are not yet saved or refused. */
  unanswered: number;
  /** How many steps can be undone, and redone. */
  undoCount: number;
  redoCount: number;
  /** Of the whole world, near or far. Pieces in storage do not count. */
  partCount: number;
  pieceCount: number;
  tool: Tool;
  /** Whether the tool is "select", with or without handles. */
  isSelecting: boolean;
  /** Whether the tool is one of the grid tool's modes. */
  isOnGrid: boolean;
  pieceOptions: PieceOptions;
  pieceTool: PieceToolState;
  selectedCount: number;
  copiedCount: number;
  /** How many of the ghost's objects, or else of the selected ones, are wholly under the ground. */
  undergroundCount: number;
  /** What the edit that waits for `confirm` would lose. */
  unconfirmed: Pick<Ghost, "endsClaim" | "stranded"> | null;
  /** Whether the tool "move" holds a piece or parts. */
  isCarrying: boolean;
  /** What the pointer is on. */
  hovered: number;
  ghost: Ghost | null;
  /** False while the ghost is too large to judge at every step. Call `judgePreview` once the pointer rests. */
  isJudged: boolean;
  /** During a drag, from where the selection stands to where it is to be drawn. */
  motion: Motion | null;
  handles: Handle[];
  /** By how much a handle is being pulled: a length, or degrees. */
  pulled: number | null;
  lastTurn: KeyTurn;
  /** The height above which what is built is hidden. */
  cut: number | null;
  /** The selection rectangle being drawn, in pixels. */
  rectangle: Rectangle | null;
}
