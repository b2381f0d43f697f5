// The things in a world, as commands make them and questions find them. Here a player is known by name.
import type { Quaternion, Shape, Vector } from "./values.ts";

/** A shape that fills a box. */
export interface Solid {
  /** Of the box's centre. */
  position: Vector;
  /** By default "block". */
  shape?: Shape;
  /** Along its own axes, from 0.001 to 2,048. By default 2 a side. */
  size?: Vector;
  rotation?: Quaternion;
}

export interface PartFields extends Solid {
  /** Such as "brick". By default "smooth_plastic". */
  material?: string;
  /** As "#rrggbb". */
  color?: string;
  /** These two are from 0, the default, to 1. */
  transparency?: number;
  reflectance?: number;
  /** These three are true by default. */
  anchored?: boolean;
  /** Whether it is kept from other members' edits. */
  protected?: boolean;
  /** With characters. */
  collides?: boolean;
  name?: string;
}

interface Placed {
  /** Null for the game. */
  placedBy: string | null;
  group?: number;
}

/** A free-form primitive. */
export interface Part extends Required<PartFields>, Placed {}

/** An item of the game's palette, on the grid or in storage. */
export interface Piece extends Placed {
  piece: string;
  /** Its y is its level. */
  cell: Vector;
  /** Quarter turns about +y, from 0 to 3. */
  turns: number;
  variant: string | null;
  stored: boolean;
  /** Only a door has this. */
  open?: boolean;
}

/** `"piece" in object` tells which. */
export type WorldObject = Part | Piece;

/** A circle or a box on the map, which says who may build there. */
export interface AreaFields {
  position: Vector;
  /** It has either this or a size. */
  radius?: number;
  size?: [x: number, z: number];
  access: "private" | "add-only" | "closed";
  owner?: string | null;
  guests?: string[];
  /** Without them it is a column of any height. An empty list takes them away. */
  levels?: [low: number, high: number] | [] | null;
}

/** What a trait is on: a player, an object, or with neither the world. */
export interface Holder {
  player?: string;
  id?: number;
}

/** A whole number, or a text of up to 64 bytes. */
export type Trait = number | string;
