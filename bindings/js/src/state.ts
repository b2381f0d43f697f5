import type { Area } from "./game.ts";
import type {
  BoundedValue,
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
  /** The ghost's bounds. For a run of pieces, only those of the last piece. */
  bounds: Bounds;
  /** How far the ghost's drawing is to be moved. */
  offset: Vector;
  /** Whether the ghost is drawn in place of the selection, as during a resize. */
  replacesSelection: boolean;
  count: number;
  /** The price of all the new objects, or of a repair or an upgrade. */
  price: Price;
  /** The land that the ghost would claim. */
  claim: Area | null;
  /** Whether removing the aimed piece would give up the land that it claims. */
  endsClaim: boolean;
  /** How many objects that are in a claim would be left outside it. */
  stranded: number;
  /** What demolishing the aimed piece gives back. */
  refund: Price;
  /** The support that the weakest of the ghost's pieces would have; null if none needs any. */
  support?: BoundedValue | null;
  /** How many other pieces would collapse. */
  collapsing?: number;
  /** The health of the piece that the grid tool is aimed at; null if it has none. */
  health?: BoundedValue | null;
  /** Why the click or the drag would be refused; null if it is allowed. */
  refusal: Refusal | null;
}

export interface GhostDrawing {
  drawing: Drawing;
  /** The colour to draw the ghost in; null if its objects keep their own. */
  color: number | null;
}

export interface State {
  /** Whether the client is connected and in step with the room, so that it takes edits. */
  isLive: boolean;
  /** Whether the first load of the nearby objects has finished. */
  isLoaded: boolean;
  /** Why the connection has ended for good, so that connecting again is of no use; otherwise empty. */
  disconnectReason: string;
  /** An alias of `disconnectReason`. */
  farewell: string;
  /** How many requests are not yet saved or refused. */
  unanswered: number;
  /** How many steps can be undone. */
  undoCount: number;
  /** How many steps can be redone. */
  redoCount: number;
  /** How many parts the whole world has, near or far. */
  partCount: number;
  /** How many pieces stand in the whole world, near or far. Pieces in storage do not count. */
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
  /** The id of the object under the pointer; 0 for none. */
  hovered: number;
  ghost: Ghost | null;
  /** False while the ghost is too large to judge at every step. Call `judgePreview` once the pointer rests. */
  isJudged: boolean;
  /** During a drag, the motion from where the selection stands to where it is to be drawn. */
  motion: Motion | null;
  handles: Handle[];
  /** By how much a handle is being pulled: a length, or degrees. */
  pulled: number | null;
  lastTurn: KeyTurn;
  /** The height above which what is built is hidden. */
  cut: number | null;
  /** The selection rectangle being drawn, in pixels. */
  rectangle: Rectangle | null;
  guides: Guides | null;
  /** Where the player has put the point that the selection turns about. */
  pivot: Vector | null;
  /** The text of the piece that the player is to write on, until `finishWriting`. */
  writing: string | null;
  /** Whether a huge group is being fetched, to be selected. */
  isAwaitingGroup: boolean;
  hasHidden: boolean;
  hasLocked: boolean;
  /** The time of day, from 0 to 24. */
  hour: number;
}

type ScreenPoint = [x: number, y: number];

/** What the tools that pick points and faces draw over the world, in pixels. What is behind the camera is left out. */
export interface Guides {
  /** The point that a click would take. */
  point: ScreenPoint | null;
  pivot: ScreenPoint | null;
  from: ScreenPoint | null;
  to: ScreenPoint | null;
  /** The measurement from `from` to `to`, in the world. */
  span: Vector | null;
  /** One line round the cone of the spot light, if one part is selected and it has one. */
  cone: ScreenPoint[];
  /** The corners of the face that is being extended. */
  pickedFace: ScreenPoint[];
  /** The corners of the face that a click would take. */
  pointedFace: ScreenPoint[];
}
