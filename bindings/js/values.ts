// Lengths are in the game's unit, with +y up. Pixels are measured right and down from the viewport's top left corner.
// Colours are 0xrrggbb. An id of 0 names nothing.

export type Vector = [x: number, y: number, z: number];

export type Shape = "block" | "ball" | "cylinder" | "wedge" | "corner_wedge" | "truss";

/** The last three are the modes of the grid tool. */
export type Tool = "select" | "build" | "place" | "move" | "remove";

export type Control =
  | "rotate"
  | "place"
  | "cancel"
  | "build_parts"
  | "build_pieces"
  | "move_pieces"
  | "remove_pieces"
  | "focus"
  | "capture_cursor"
  | `fly_${"forward" | "back" | "left" | "right" | "up" | "down"}`;

/** A key is a `KeyboardEvent.code`, or "MouseLeft", "MouseMiddle" or "MouseRight". */
export type Keys = Record<Control, string[]>;

export interface Bounds {
  low: Vector;
  high: Vector;
}

export interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Placement {
  cell: Vector;
  turns: number;
}

/** How much of each trait. */
export type Price = { trait: string; amount: number }[];

export interface Refusal {
  /** For programs, such as "out-of-bounds". */
  reason: string;
  /** For players. */
  line: string;
  /** The cause; may be empty. */
  detail: string;
}

/** The room's last word on a request. If it is no refusal, the edit is on disk. */
export interface Answer {
  refusal: Refusal | null;
  /** The request made `count` objects, whose ids run on from `firstId`. */
  firstId: number;
  count: number;
  /** What was approximated or left out of a dropped file. */
  warnings: string[];
}

/** Of the tools for parts. */
export interface Settings {
  shape: Shape;
  color: number;
  /** 0 turns snapping off. */
  buildIncrement: number;
  dragIncrement: number;
}

/** Of the grid tool. */
export interface PieceOptions {
  showAreas: boolean;
  /** The ghost's. */
  allowedColor: number;
  refusedColor: number;
  aimDistance: number;
  /** Otherwise it demolishes. */
  removeStores: boolean;
}

export interface PieceToolState {
  /** The name of the piece in hand; empty if there is none. */
  piece: string;
  variant: string;
  turns: number;
  /** If the piece in hand is one that exists, standing or stored. */
  held: number;
  /** Where the piece in hand would go, or where the target stands. */
  aimed: Placement | null;
  /** What would be picked up or removed. */
  target: number;
  /** Whether a command is out. */
  pending: boolean;
}

/** Copies of one model, to be drawn in one call. */
export interface Instances {
  /** The piece whose glTF model this is. If it is empty, the model is the shape's, and fills the cube from -0.5 to 0.5. */
  model: string;
  shape: Shape;
  translucent: boolean;
  /** What the transforms are measured from, so that single precision is enough anywhere in the world. */
  origin: Vector;
  /** Laid out as `instanceLayout` says. */
  instances: Float32Array;
}

export type Drawing = Instances[];

/** All of one look in one region. One without instances is gone. */
export interface Batch extends Instances {
  id: number;
  /** Selected objects are batched apart, so that a drag moves them with one transform. */
  selected: boolean;
  /** The one piece that it is of, if its kind asks for a view of its own. `origin` is then that piece's. */
  piece: { id: number; name: string; turns: number } | null;
}
