import type { Drawing, Keys, Motion, Price, Vector } from "./values.ts";

/** A glTF model. It is scaled and turned, stood with its lowest point on the piece's origin, and then offset. */
export interface Model {
  /** Within the game's folder. */
  path: string;
  turns: number;
  scale: Vector;
  offset: Vector;
}

/** An item of the palette. */
export interface PieceKind {
  name: string;
  label: string;
  /** What it is for. It may be empty. */
  description: string;
  slot: "inside" | "floor" | "wall";
  /** Of the box that fits its slots. */
  size: Vector;
  price: Price;
  variants: { name: string; tint: number }[];
  model: Model | null;
  /** If not empty, each such piece is batched alone, for the view of this name to animate. */
  view: string;
}

/** At the corners of a grid of squares, centred on the origin. Each is parted from its low corner to its high one. */
export interface Heights {
  spacing: number;
  columns: number;
  /** Row by row. The four squares round a NaN have no ground. */
  values: Float64Array;
}

export interface Ground {
  /** Unless there are `heights`. */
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
  /** If so, the player always has a character, and builds only near it. */
  hasReach: boolean;
  allowsParts: boolean;
  allowsDemolishing: boolean;
  allowsUndo: boolean;
  /** Before the player's own changes. */
  keys: Keys;
}

/** What an area is to this player: nobody builds there, anyone adds, they build, or only others do. */
export type Standing = "closed" | "add-only" | "admitted" | "excluded";

export interface Area {
  id: number;
  position: Vector;
  /** A circle's; 0 for a box. */
  radius: number;
  /** A box's; 0 for a circle. */
  halfSize: [x: number, z: number];
  standing: Standing;
  owner: number;
  guests: number[];
}

/** Like pieces in storage. */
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
  isRemoved: boolean;
  /** Whether they may edit this player's protected parts. */
  isTrusted: boolean;
  /** And the other way round. */
  isTrusting: boolean;
}

/** Somebody at another page. */
export interface Builder {
  /** Of that page's connection. */
  id: number;
  player: number;
  /** Where they are working. */
  point: Vector;
  /** From where their drawing is to where it shows. Null while their hand is empty. */
  motion: Motion | null;
  isRefused: boolean;
  /** Of their ghost, or of what they drag. Null if it is the same as when last taken. */
  drawing: Drawing | null;
}

export interface Roster {
  /** The players who have a page open. */
  present: number[];
  near: Builder[];
}

/** A character or a villager. */
export interface Figure {
  /** 0 for a villager. */
  player: number;
  /** Tells villagers apart. */
  number: number;
  feet: Vector;
  /** Level, and of unit length. */
  facing: Vector;
  /** How far in all, for the swing of its legs. */
  walked: number;
  speed: number;
}

/** All that is moving. Its objects are in no batch meanwhile. */
export interface MotionState {
  figures: Figure[];
  objects: Drawing;
  selectedObjects: Drawing;
}

export interface Door {
  isOpen: boolean;
  /** Whether this player may open and shut it. */
  isAllowed: boolean;
  /** Of its opening. */
  middle: Vector;
  top: Vector;
}

export interface Blueprint {
  name: string;
  author: number;
  count: number;
  price: Price;
  /** Whether its objects are here. Only the first few small ones come unasked; drawing or holding one fetches it. */
  isLoaded: boolean;
}

/** What a player may do at all. Each edit is still judged by itself. */
export interface Permissions {
  /** Besides adding to add-only areas. A visitor may once they are a guest. */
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

/** The earlier name of `Roster`. */
export type Company = Roster;

/** The earlier name of `MotionState`. */
export type Stir = MotionState;
