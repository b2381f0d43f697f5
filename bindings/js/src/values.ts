// Lengths are in the game's unit, with +y up. Pixels are measured right and down from the viewport's top left corner.
// Colours are 0xrrggbb, except as a property. An id of 0 names nothing.

export type Vector = [x: number, y: number, z: number];

/** An axis by number: 0, 1 or 2, for x, y or z. */
export type Axis = 0 | 1 | 2;

/** A rotation, as a quaternion of any length but zero. */
export type Quaternion = [x: number, y: number, z: number, w: number];

export interface Ray {
  origin: Vector;
  /** The ray's direction, of any length but zero. */
  direction: Vector;
}

export type Shape = "block" | "ball" | "cylinder" | "wedge" | "corner_wedge" | "truss";

/** A tool of the editor. "place", "move", "remove", "repair" and "upgrade" are the modes of the grid tool. */
export type Tool =
  | "select"
  | "translate"
  | "turn"
  | "resize"
  | "build"
  | "paint"
  | "pipette"
  | "paste"
  | "place"
  | "move"
  | "remove"
  | "repair"
  | "upgrade"
  | "extend"
  | "measure"
  | "pivot";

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
  | `use_${"second" | "third" | "fourth" | "fifth"}`
  | "show_paths"
  | "show_colliders"
  | "show_support"
  | "repair_pieces"
  | "upgrade_pieces"
  | "snapping"
  | `fly_${"forward" | "back" | "left" | "right" | "up" | "down"}`;

/** The keys of each control. A key is a `KeyboardEvent.code`, or "MouseLeft", "MouseMiddle" or "MouseRight". */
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
  /** Only a free piece has a position and a rotation. Its cell and its turns are zero. */
  position?: Vector;
  rotation?: Quaternion;
}

/** Where a free piece stands. */
export interface Spot {
  position: Vector;
  rotation: Quaternion;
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
  | "too-fast"
  | "unsupported";

/** Why a command was refused: an ordinary answer, and no error. A refused command changes nothing. */
export interface Refusal {
  /** The reason as a code for programs. A later version may have more reasons. */
  reason: Reason;
  /** The reason as a line for players. */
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

/** The room's final answer to a request. If it is not a refusal, the room has kept the edit. */
export interface Answer {
  refusal: Refusal | null;
  /** The request made `count` objects, whose ids run on from `firstId`. */
  firstId: number;
  count: number;
  /** The pieces that the request brought down. Left out if there are none. */
  collapsed?: number[];
  /** The first group that the request made. Left out if it made none. */
  firstGroup?: number;
}

/** A number, and the most that it can be. */
export interface BoundedValue {
  value: number;
  maximum: number;
}

/** A property's x, y and z. When read, null means that the objects differ. When set, a null axis is left alone. */
export type Triple = [x: number | null, y: number | null, z: number | null];

/** The properties of a part, and `variant`, which belongs to a piece. */
export interface Properties {
  /** The shape, except that a ball and a cylinder are of the type "block". */
  type: Shape;
  shape: Shape;
  material: string;
  /** The colour, as "#rrggbb". */
  color: string;
  position: Triple;
  size: Triple;
  /** Euler angles in degrees, which turn about z, then x, then y. */
  orientation: Triple;
  transparency: number;
  reflectance: number;
  anchored: boolean;
  protected: boolean;
  collides: boolean;
  name: string;
  variant: string;
  /** Whether the part has a light. Setting it to true starts one afresh. Its fields follow, for a part that has one. */
  light?: boolean;
  "light.color"?: string;
  "light.range"?: number;
  "light.brightness"?: number;
  /** The width of a spot light's cone, in degrees. A point light has 0. */
  "light.angle"?: number;
  "light.face"?: Face;
  "light.surface"?: boolean;
  /** Whether the part has a sign. Setting it to true starts one afresh. Its fields follow, for an object that has one. */
  sign?: boolean;
  "sign.text"?: string;
  "sign.face"?: Face;
  "sign.color"?: string;
}

/** A side of a part's box, in the part's own frame: +x, +y, +z, -x, -y and -z. */
export type Face = "right" | "top" | "back" | "left" | "bottom" | "front";

/** The most code points that a sign's text may have. */
export const maxSignCharacters = 200;

/** How the selection is to be lined up. With the setting `localAxes`, the axis is that of the object clicked last. */
export interface Alignment {
  axis: Axis;
  side: "low" | "middle" | "high";
  /** Whether the objects are spaced evenly, and not brought level. */
  distributes?: boolean;
  /** Whether they are brought level with the object that was clicked last, which stays where it is. */
  keepsActive?: boolean;
}

/** A light where it is in the world. */
export interface PlacedLight {
  position: Vector;
  /** The way that a spot light shines, of unit length. */
  direction: Vector;
  color: number;
  range: number;
  brightness: number;
  /** The width of a spot light's cone, in degrees. A point light has 0. */
  angle: number;
  /** Whether it moves with a drag of the selection. */
  selected: boolean;
}

/** A sign where it is in the world. Its text is plain, and is never to be read as markup. */
export interface PlacedSign {
  text: string;
  color: number;
  center: Vector;
  /** From the centre to the middle of the face's right edge. */
  toRight: Vector;
  /** From the centre to the middle of the face's top edge. */
  toTop: Vector;
  /** Whether it moves with a drag of the selection. */
  selected: boolean;
}

/** Lights and signs, to be drawn. */
export interface LightsAndSigns {
  lights: PlacedLight[];
  signs: PlacedSign[];
}

/** The part that is built, and how the tools behave. An increment of 0 turns its snapping off. */
export interface Settings extends Omit<Properties, "position" | "orientation" | "variant"> {
  buildIncrement: number;
  /** The step of a drag, and of the handles that move and resize. */
  dragIncrement: number;
  /** The step of the handles that turn, in degrees. */
  turnIncrement: number;
  localAxes: boolean;
  stopAtContact: boolean;
  /** Whether several parts scale as one, or each grows on its own. */
  resizeTogether: boolean;
  paintsColor: boolean;
  /** Whether painting sets the material, with transparency and reflectance. */
  paintsMaterial: boolean;
  /** Whether a face that is extended at an angle goes on until all of it has arrived. */
  closesGaps?: boolean;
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
  /** The points to draw, in pixels: an arrow's tail and tip, a ring's near side, or a knob's one point. */
  path: [x: number, y: number][];
  /** Whether the handle is on a side that faces away. */
  isFar: boolean;
  /** Whether the handle is under the pointer, or being pulled. */
  isActive: boolean;
}

/** The last time that a key turned what is in hand. The turn is complete at once, and a front end may animate it. */
export interface KeyTurn {
  count: number;
  axis: Vector;
  degrees: number;
}

export interface Selection {
  partCount: number;
  pieceCount: number;
  /** The names of the selected pieces, each once. */
  kinds: string[];
  /** Who placed the selected objects, each once; 0 is the game. */
  builders: number[];
  /** The bounds of the selected parts, and of the slots that the selected pieces take. */
  bounds: Bounds | null;
  groupCount: number;
  /** Whether the selection is all of one group, and nothing else. */
  isOneGroup: boolean;
  /** The name of that group. */
  groupName?: string;
  /** What deleting the selection gives back. */
  refund: Price;
  /** How many other pieces deleting the selection would bring down. */
  collapsing?: number;
  /** The properties that the selected objects share. */
  properties: Partial<Properties>;
}

/** The options of the grid tool. */
export interface PieceOptions {
  showAreas: boolean;
  /** The ghost's colour where it is allowed. */
  allowedColor: number;
  refusedColor: number;
  aimDistance: number;
  /** Whether removing a piece stores it, or else demolishes it. */
  removeStores: boolean;
  /** Whether the tools "move" and "remove" also take parts. A part cannot be stored, so it is demolished. */
  includesParts: boolean;
  /** Whether choosing a piece that has a price takes one out of the player's storage, if there is one. */
  prefersStored: boolean;
  /** Whether free pieces join sockets, and move in steps. By default they do. */
  snaps?: boolean;
}

export interface PieceToolState {
  /** The name of the piece in hand; empty if there is none. */
  piece: string;
  variant: string;
  turns: number;
  /** The id of the piece in hand, if it already exists, standing or stored; otherwise 0. */
  held: number;
  /** Where the piece in hand would go, or where the target stands. */
  aimed: Placement | null;
  /** What would be picked up, removed, repaired or upgraded. */
  target: number;
  /** The name of the piece that the tool "upgrade" would make of the target; otherwise empty. */
  upgrade?: string;
  /** Whether a command is waiting for the room's answer. */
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
  /** The piece whose glTF model this is. If empty, the model is the shape's, and fills the cube from -0.5 to 0.5. */
  model: string;
  shape: Shape;
  translucent: boolean;
  /** Whether these are only the model's swinging node. Instances of that model without this are all the rest of it. */
  isSwingingNode?: boolean;
  /** What the transforms are measured from, so that single precision is enough anywhere in the world. */
  origin: Vector;
  /** The instances' numbers, laid out as `instanceLayout` says. */
  instances: Float32Array;
}

export type Drawing = Instances[];

/** Objects that a server has packed: those of a file that it has read, or those that are to be drawn into a file. */
export interface Parcel {
  count: number;
  hasPieces: boolean;
  bounds: Bounds | null;
  /** What was approximated or left out. */
  warnings: string[];
  /** Whether the objects' own coordinates are worth keeping. */
  isPlace: boolean;
  /** How many parts were not taken from each other root of a Roblox place. */
  elsewhere: { name: string; count: number }[];
}

export interface DrawnObject {
  /** A part's name, which may be empty, or the name of a piece's kind. */
  name: string;
  /** The object's outermost group; 0 for none. */
  group: number;
  /** All of its groups, from the outermost in. */
  groups?: { group: number; name: string }[];
  lightsAndSigns?: LightsAndSigns;
  drawing: Drawing;
}

/** All the instances of one look in one region. A batch without instances has been removed. */
export interface Batch extends Instances {
  id: number;
  /** Selected objects are batched apart, so that a drag moves them with one transform. */
  selected: boolean;
  /** Whether it may be drawn with a simpler model of its shape. Only `takeBatchesFor` sets this. */
  isDistant?: boolean;
  /** The batch's only piece, if its kind asks for a view of its own. `origin` is then that piece's origin. */
  piece: { id: number; name: string; turns: number; rotation?: Quaternion } | null;
}
