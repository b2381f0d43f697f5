import type { BoundedValue, Control, Drawing, Keys, Motion, Price, Vector } from "./values.ts";

/** A glTF model. It is scaled and turned, stood with its lowest point on the piece's origin, and then offset. */
export interface Model {
  /** The model's file, relative to the game's folder. */
  path: string;
  turns: number;
  scale: Vector;
  offset: Vector;
  /** The name of the node that swings when the piece opens. If it is empty, the whole model swings. */
  swingingNode?: string;
}

/** An item of the palette. */
export interface PieceKind {
  name: string;
  label: string;
  /** Tells players what the piece is for. It may be empty. */
  description: string;
  slot: "inside" | "floor" | "wall" | "free";
  /** The size of the box that fits the piece's slots, or a free piece's collider. */
  size: Vector;
  price: Price;
  variants: { name: string; tint: number }[];
  model: Model | null;
  /** If not empty, each such piece is batched alone, for the view of this name to animate. */
  view: string;
  /** If false, only the game places the piece, and a palette leaves it out. */
  isForSale: boolean;
  /** The section of the palette that lists the piece. It may be empty. */
  category: string;
  /** The names of the verbs that the piece offers. */
  verbs: string[];
  /** The most support that the piece can have; null if it needs none. */
  strength?: number | null;
  /** Null if the piece has no health. */
  maxHealth?: number | null;
  /** The names of the pieces that it can be upgraded to. */
  upgradesTo?: string[];
}

export interface Team {
  name: string;
  color: number;
}

/** Something that a player can do besides building, with the command `act`. */
export interface Verb {
  name: string;
  label: string;
  /** If false, the verb is for those who may place where its piece stands, or with no piece, for all but visitors. */
  isForAnyone: boolean;
  /** Whether pieces offer the verb. Otherwise it is used without an id. */
  needsPiece: boolean;
}

/**
 * Ground heights at the corners of a grid of squares, centred on the origin. Each square is two triangles, parted from
 * its low corner to its high one.
 */
export interface Heights {
  spacing: number;
  columns: number;
  /** The heights, row by row. The four squares round a NaN have no ground. */
  values: Float64Array;
}

export interface Ground {
  /** The height of flat ground, used unless there are `heights`. */
  height: number;
  heights: Heights | null;
  color: number;
  seaLevel: number | null;
}

export interface Game {
  name: string;
  /** Tells a new player what to do first. It may be empty. */
  welcome: string;
  cellSize: number;
  /** The low corner of cell zero. */
  origin: Vector;
  palette: PieceKind[];
  ground: Ground;
  scenery: Drawing;
  characterHeight: number;
  /** Whether the game limits reach. If so, the player always has a character, and builds only near it. */
  hasReach: boolean;
  allowsParts: boolean;
  /** The longest range that a player may give a part's light. */
  lightRange: number;
  /** Whether a player may write on a part. */
  allowsSigns: boolean;
  allowsDemolishing: boolean;
  allowsUndo: boolean;
  /** Whether the game wants a history. A room may still keep none. */
  keepsHistory: boolean;
  /** How long a whole day takes; 0 if the time of day stands still. */
  dayMinutes: number;
  teams: Team[];
  verbs: Verb[];
  /** The game's key bindings, before the player's own changes. */
  keys: Keys;
}

/** What an area is to this player: nobody builds there, anyone adds, they build, or only others do. */
export type Standing = "closed" | "add-only" | "admitted" | "excluded";

export interface Area {
  id: number;
  position: Vector;
  /** A circle's radius; 0 for a box. */
  radius: number;
  /** A box's half size; 0 for a circle. */
  halfSize: [x: number, z: number];
  standing: Standing;
  owner: number;
  guests: number[];
  /** A team whose players all count as guests. */
  team: string | null;
}

/** The stored pieces of one name and variant. */
export interface StoredGroup {
  name: string;
  variant: string;
  count: number;
  firstId: number;
}

export type Role = "owner" | "member" | "visitor";

export interface Player {
  id: number;
  name: string;
  role: Role;
  team: string | null;
  isRemoved: boolean;
  /** Whether the local player trusts this player to edit the local player's protected parts. */
  isTrusted: boolean;
  /** Whether this player trusts the local player to edit this player's protected parts. */
  isTrusting: boolean;
}

/** A player at another client. */
export interface Builder {
  /** The id of that client's connection. */
  id: number;
  player: number;
  /** Where the builder is working. */
  point: Vector;
  /** The motion from where the builder's drawing is to where it shows. Null while their hand is empty. */
  motion: Motion | null;
  isRefused: boolean;
  /** The builder's ghost, or what they drag. Null if it has not changed since it was last taken. */
  drawing: Drawing | null;
}

export interface Roster {
  /** The players who have a client connected. */
  present: number[];
  near: Builder[];
}

/** A character or a villager. */
export interface Figure {
  /** Whose character this is; 0 for a villager. */
  player: number;
  /** Tells villagers apart. */
  number: number;
  feet: Vector;
  /** The direction that the figure faces: horizontal, and of unit length. */
  facing: Vector;
  /** The total distance walked, for the swing of the legs. */
  walked: number;
  speed: number;
}

/** All that is moving. An object is in no batch while it moves. */
export interface MotionState {
  figures: Figure[];
  objects: Drawing;
  selectedObjects: Drawing;
}

export interface Door {
  isOpen: boolean;
  /** Whether this player may open and shut the door. */
  isAllowed: boolean;
  /** The middle of the door's opening. */
  middle: Vector;
  top: Vector;
}

/** What can be done with an object, and those of its traits that the player may see. */
export interface Prompt {
  id: number;
  label: string;
  /** `work(control)` does one. Its verb is empty for opening or shutting a door. */
  choices: { label: string; verb: string; control: Control; isAllowed: boolean }[];
  traits: { name: string; value: number | string }[];
  /** Null unless the piece has `maxHealth`. Its health is then not among the traits. */
  health?: BoundedValue | null;
  middle: Vector;
  top: Vector;
}

export interface Blueprint {
  name: string;
  author: number;
  count: number;
  price: Price;
  /**
   * Whether the blueprint's objects have arrived. Only the first few small blueprints come unasked; drawing or holding
   * one fetches it.
   */
  isLoaded: boolean;
}

/** What a player may do at all. Each edit is still judged by itself. */
export interface Permissions {
  /** Build beyond adding to add-only areas. A visitor may once they are a guest. */
  build: boolean;
  /** Import and export files, keep blueprints, and trust others with their parts. */
  share: boolean;
  /** Invite players, change their roles, and export the whole world's script. */
  manage: boolean;
}

/** Who this player is, and what they have. */
export interface Holdings {
  player: number;
  permissions: Permissions;
  /** All who have joined the world. */
  players: Player[];
  balances: Price;
  stored: StoredGroup[];
}

/** An alias of `Roster`. */
export type Company = Roster;

/** An alias of `MotionState`. */
export type Stir = MotionState;
