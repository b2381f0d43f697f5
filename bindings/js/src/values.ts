// Lengths are in the game's unit, with +y up. Pixels are measured right and down from the viewport's top left corner.
// Colours are 0xrrggbb, except as a property. An id of 0 names nothing.

export type Vector = [x: number, y: number, z: number];

/** x, y or z. */
export type Axis = 0 | 1 | 2;

/** Of any length but zero. */
export type Quaternion = [x: number, y: number, z: number, w: number];

export interface Ray {
  origin: Vector;
  /** Of any length but zero. */
  direction: Vector;
}

export type Shape = "block" | "ball" | "cylinder" | "wedge" | "corner_wedge" | "truss";

/** The last three are the modes of the grid tool. */
export type Tool =
  "select" | "translate" | "turn" | "resize" | "build" | "paint" | "pipette" | "paste" | "place" | "move" | "remove";

export type Control =
  | "rotate"
  | "place"
  | "cancel"
  | "tilt"
  | `${"move" | "turn" | "resize"}_handles`
  | "paint"
  | "pipette"
  | `nudge_${"forward" | "back" | "left" | "right" | "up" | "down"}`
  | "height_cut"
  | "blueprints"
  | "build_parts"
  | "build_pieces"
  | "move_pieces"
  | "remove_pieces"
  | "focus"
  | "capture_cursor"
  | "on_foot"
  | "first_person"
  | "jump"
  | "use"
  | "show_paths"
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

export type Reason =
  | "invalid"
  | "out-of-bounds"
  | "out-of-range"
  | "not-allowed"
  | "occupied"
  | "blocked"
  | "not-stored"
  | "world-full"
  | "player-full"
  | "no-resource"
  | "not-saved"
  | "too-fast";

/** An ordinary answer. What is refused changes nothing. */
export interface Refusal {
  /** For programs. A later version may have more. */
  reason: Reason;
  /** For players. */
  line: string;
  /** The cause; may be empty. */
  detail: string;
}

/** A refusal as a player should read it. A detail that is a sentence of its own stands in place of the usual line. */
export interface Explanation {
  title: string;
  /** More about the cause, or what to do next. It may be empty. */
  advice: string;
}

/** The room's last word on a request. If it is no refusal, the room has kept the edit. */
export interface Answer {
  refusal: Refusal | null;
  /** The request made `count` objects, whose ids run on from `firstId`. */
  firstId: number;
  count: number;
}

/** An axis that is null is mixed, where it is read, and left alone, where it is set. */
export type Triple = [x: number | null, y: number | null, z: number | null];

/** A part's, but for `variant`, which is a piece's. */
export interface Properties {
  /** The shape, except that a ball and a cylinder are of the type "block". */
  type: Shape;
  shape: Shape;
  material: string;
  /** As "#rrggbb". */
  color: string;
  position: Triple;
  size: Triple;
  /** In degrees: it turns about z, then x, then y. */
  orientation: Triple;
  transparency: number;
  reflectance: number;
  anchored: boolean;
  protected: boolean;
  collides: boolean;
  name: string;
  variant: string;
}

/** The part that is built, and how the tools behave. An increment of 0 turns its snapping off. */
export interface Settings extends Omit<Properties, "position" | "orientation" | "variant"> {
  buildIncrement: number;
  /** Also of the handles that move and resize. */
  dragIncrement: number;
  /** In degrees. */
  turnIncrement: number;
  localAxes: boolean;
  stopAtContact: boolean;
  /** Whether several parts scale as one, or each grows on its own. */
  resizeTogether: boolean;
  paintsColor: boolean;
  /** With its transparency and reflectance. */
  paintsMaterial: boolean;
}

/** A turn about a pivot, and then a shift. */
export interface Motion {
  rotation: Quaternion;
  pivot: Vector;
  offset: Vector;
}

/** Something on the screen to pull. */
export interface Handle {
  axis: Axis;
  sign: 1 | -1;
  /** In pixels: an arrow's tail and tip, a ring's near side, or a knob's one point. */
  path: [x: number, y: number][];
  /** Whether it is on a side that faces away. */
  isFar: boolean;
  /** Whether it is under the pointer, or being pulled. */
  isActive: boolean;
}

/** The last time that a key turned what is in hand. That is complete at once, and a front end may ease into it. */
export interface KeyTurn {
  count: number;
  axis: Vector;
  degrees: number;
}

export interface Selection {
  partCount: number;
  pieceCount: number;
  /** The names of its pieces, each once. */
  kinds: string[];
  /** Who placed its objects, each once; 0 is the game. */
  builders: number[];
  /** Of its parts, and of the slots that its pieces take. */
  bounds: Bounds | null;
  groupCount: number;
  /** Whether it is all of one group, and nothing else. */
  isOneGroup: boolean;
  /** What deleting it gives back. */
  refund: Price;
  /** What its objects agree on. */
  properties: Partial<Properties>;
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
  /** Whether the tools "move" and "remove" also take parts. A part cannot be stored, so it is demolished. */
  includesParts: boolean;
  /** Whether choosing a piece that has a price takes one out of the player's storage, if there is one. */
  prefersStored: boolean;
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

/** Where each field lies among an instance's numbers. */
export const instanceLayout = {
  stride: 22,
  /** A 4 by 4 matrix, column by column. */
  transform: { offset: 0, size: 16 },
  /** Red, green and blue in sRGB, then opacity; each from 0 to 1. */
  color: { offset: 16, size: 4 },
  /** Reflectance from 0 to 1, then the material's number. */
  finish: { offset: 20, size: 2 },
} as const;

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

/** Objects that a server has packed: those of a file that it has read, or those that are to be drawn into one. */
export interface Parcel {
  count: number;
  hasPieces: boolean;
  bounds: Bounds | null;
  /** What was approximated or left out. */
  warnings: string[];
  /** Whether its coordinates are worth keeping. */
  isPlace: boolean;
  /** How many parts were not taken from each other root of a Roblox place. */
  elsewhere: { name: string; count: number }[];
}

export interface DrawnObject {
  /** A part's own, which may be empty, or a piece's kind's. */
  name: string;
  /** 0 for none. */
  group: number;
  drawing: Drawing;
}

/** All of one look in one region. One without instances is gone. */
export interface Batch extends Instances {
  id: number;
  /** Selected objects are batched apart, so that a drag moves them with one transform. */
  selected: boolean;
  /** The one piece that it is of, if its kind asks for a view of its own. `origin` is then that piece's. */
  piece: { id: number; name: string; turns: number } | null;
}
