// The things in a world, as commands make them and questions find them. Here a player is known by name.
import type { PartFields } from "./generated.ts";
import type { Face, Spot, Vector } from "./values.ts";

export type { AreaFields, PartFields } from "./generated.ts";

/** A shape that fills a box. */
export interface Solid extends Pick<PartFields, "position" | "shape" | "size" | "rotation"> {}

/** Optional data on an object, as its fields' values by name. */
export type Attachment = Record<string, boolean | number | string | number[]>;

/** A light that a part gives. */
export interface Light {
  /** Written #rrggbb. */
  color: string;
  /** How far the light reaches, from 0 to 256. */
  range: number;
  /** From 0 to 100. By default 1. */
  brightness: number;
  /** The width of a spot light's cone, in degrees. A point light has none. */
  angle?: number;
  /** The face that a spot light shines from. */
  face?: Face;
  /** Whether a spot light is a SurfaceLight in a Roblox file. */
  surface?: boolean;
}

/** Plain text on one face of a part or a piece. */
export interface Sign {
  /** Up to 200 characters. */
  text: string;
  face: Face;
  /** Written #rrggbb. */
  color: string;
}

export interface GroupSummary {
  group: number;
  name: string;
  /** Null for an outermost group. */
  parent: number | null;
}

interface Placed {
  /** Who placed the object; null for the game. */
  placedBy: string | null;
  /** The outermost group that the object is in. */
  group?: number;
  light?: Light;
  sign?: Sign;
  /** The object's attachments by name. Left out if it has none. */
  attachments?: Record<string, Attachment>;
}

/** A free-form primitive. */
export interface Part extends Required<PartFields>, Placed {}

/** An item of the game's palette, on the grid or in storage. */
export interface Piece extends Placed {
  piece: string;
  /** The piece's grid cell, in which y is the level. */
  cell: Vector;
  /** Quarter turns about +y, from 0 to 3. */
  turns: number;
  variant: string | null;
  stored: boolean;
  /** Whether the door is open. Only a door has this field. */
  open?: boolean;
}

/** A piece that has a position and a rotation in place of a cell and turns. */
export interface FreePiece extends Omit<Piece, "cell" | "turns">, Spot {
  /** The id of what the piece rests on; null for the ground and scenery. Only `World.object` gives this. */
  on?: number | null;
}

/** The object as a free piece, or null if it is a part or a grid piece. */
export function asFreePiece(object: WorldObject | null): FreePiece | null {
  return object !== null && "piece" in object && "position" in object ? (object as unknown as FreePiece) : null;
}

/** A part or a piece. `"piece" in object` tells which. In a game with free pieces, try `asFreePiece` first. */
export type WorldObject = Part | Piece;

/** What a trait is on: a player, a team, an object or an area, or with none of them the world. */
export interface Holder {
  player?: string;
  team?: string;
  id?: number;
}

/** A whole number, or a text of up to 4,096 bytes. */
export type Trait = number | string;
