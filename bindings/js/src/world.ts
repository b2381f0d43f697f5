import type { Role } from "./game.ts";
import type { AreaFields, GroupSummary, Holder, PartFields, Piece, Solid, Trait, WorldObject } from "./objects.ts";
import { orThrow, type Run } from "./script.ts";
import type { Bounds, Placement, Properties, Quaternion, Ray, Spot, Vector } from "./values.ts";

export interface Hit {
  distance: number;
  point: Vector;
  /** The surface's outward normal, of unit length. */
  normal: Vector;
  /** The object that was hit; null for the ground and scenery. */
  id: number | null;
}

export interface PlayerSummary {
  name: string;
  role: Role;
  team: string | null;
  online: boolean;
  /** Where the feet of the player's character are; null without one. */
  position: Vector | null;
}

/** One edit of the command that a hook is called for. */
export interface CommandEdit {
  action: string;
  id: number;
  before: WorldObject | null;
  after: WorldObject | null;
  /** Where the object arrives, or if it does not, where it leaves. */
  bounds: Bounds | null;
}

/** The step to snap to, from 0 for none to 2,048. By default 0.5. */
interface Snapping {
  increment?: number;
}

/** Queries on a world, which change nothing. A bad value, such as a direction of zero, throws a RangeError. */
export interface World {
  /** The part or piece with this id, or null if there is none. */
  object(id: number): WorldObject | null;
  area(id: number): AreaFields | null;
  /** What an object collides as, for a game's own physics. */
  solids(id: number): Required<Solid>[];
  /**
   * How a piece or its ghost is drawn while it is shut: as parts, or by a model at the origin, which is the bottom
   * centre of its footprint or its edge.
   */
  look(piece: Pick<Piece, "piece"> & (Pick<Piece, "cell"> | Pick<Spot, "position">) & Partial<Piece & Spot>): {
    origin: Vector;
    parts: Required<PartFields>[];
  };
  /** The ids of all objects that stand, or of those whose bounds meet the box. In ascending order. */
  find(box?: Bounds): number[];
  /** The piece in one of a cell's slots, or null. A wall's `turns` say which edge. */
  pieceAt(cell: Vector, slot: "inside" | "floor" | "wall", turns?: number): number | null;
  /** A piece's support, where 0 is none. Null unless the piece stands, and needs support. */
  support(id: number): number | null;
  trait(name: string, holder?: Holder): Trait | null;
  /** All of a holder's traits. A client has only those that its player may see. */
  traits(holder?: Holder): Record<string, Trait>;
  /** The player of that name, or null if none has joined. */
  player(name: string): PlayerSummary | null;
  /** The players who have not been removed. */
  players(): PlayerSummary[];
  /** The box that holds the objects. */
  bounds(ids: number[]): Bounds;
  /** The other objects whose bounds touch this one's, or come within `gap` of them. */
  neighbors(id: number, gap?: number): number[];
  /** The ids of the areas that hold a point. */
  areasAt(position: Vector): number[];
  /** The game's clock, in seconds. A client's is up to a second behind. */
  clock(): number;
  /** The time of day, in hours from 0 to 24. */
  timeOfDay(): number;
  /** Every group or, given an id, that object's groups from the outermost in. */
  groups(id?: number): GroupSummary[];
  /** The objects in a group, and in the groups within it. */
  membersOf(group: number): number[];
  /** Within one of the four hooks, all the edits of its command. */
  command(): CommandEdit[];
  /** The objects, with the rest of their groups. */
  withGroups(ids: number[]): number[];
  /** The properties that the objects share. */
  properties(ids: number[]): Partial<Properties>;
  /** How many parts, standing pieces and stored pieces there are. */
  counts(): { parts: number; pieces: number; stored: number };

  castRay(ray: Ray): Hit | null;
  /** Where a ghost lies against the face that the ray meets. */
  aimPart(
    ray: Ray,
    ghost?: Pick<Solid, "shape" | "size"> & Snapping,
  ): { position: Vector; rotation: Quaternion } | null;
  /** The slot that the ray points to. `turns` are those that the player wants. */
  aimPiece(ray: Ray, piece: string, turns?: number): Placement | null;
  /**
   * Where a free piece goes for the face or the socket that the ray points to. `turns` counts presses of Rotate, from
   * `rotation` if that is given. With `snaps` false, the piece joins no socket and takes no steps.
   */
  aimFreePiece(
    ray: Ray,
    piece: string,
    options?: { turns?: number; rotation?: Quaternion; snaps?: boolean },
  ): Spot | null;
  /** The offset at which objects would rest, if they were held by the point `grab` and the pointer were this ray. */
  drag(ids: number[], grab: Vector, pointer: Ray, options?: Snapping): Vector;
  /** How far objects can go before they touch something: 0 if they overlap it already, and null if the way is free. */
  sweep(ids: number[], direction: Vector, maxDistance: number): number | null;
}

export function worldOf(run: Run): World {
  const ask = <Answer>(operation: string, fields?: object): Answer => orThrow(run<Answer>(operation, fields));
  const get = (id: number): { object?: WorldObject; area?: AreaFields } => {
    const outcome = run<object>("get", { id });
    return outcome.ok ? (outcome as object) : {};
  };
  const fieldsOf = ({ origin, direction }: Ray): Ray => ({ origin, direction });
  return {
    object: (id) => get(id).object ?? null,
    area: (id) => get(id).area ?? null,
    solids: (id) => ask<{ solids: Required<Solid>[] }>("solids", { id }).solids,
    look({ piece, cell, turns, position, rotation, variant }) {
      const place = position === undefined ? { cell, turns } : { position, rotation };
      const { origin, parts } = ask<ReturnType<World["look"]>>("look", { piece, variant, ...place });
      return { origin, parts };
    },
    find: (box) => ask<{ ids: number[] }>("find", box).ids,
    pieceAt: (cell, slot, turns) => ask<{ id: number | null }>("pieceAt", { cell, slot, turns }).id,
    support: (id) => ask<{ value: number | null }>("support", { id }).value,
    trait: (name, holder) => ask<{ value: Trait | null }>("getTrait", { ...holder, name }).value,
    traits: (holder) => ask<{ traits: Record<string, Trait> }>("traits", holder).traits,
    player(name) {
      const { ok, ...summary } = run<PlayerSummary>("getPlayer", { player: name });
      return ok ? (summary as PlayerSummary) : null;
    },
    players: () => ask<{ players: PlayerSummary[] }>("players").players,
    bounds(ids) {
      const { low, high } = ask<Bounds>("bounds", { ids });
      return { low, high };
    },
    neighbors: (id, gap) => ask<{ ids: number[] }>("neighbors", { id, gap }).ids,
    areasAt: (position) => ask<{ ids: number[] }>("areasAt", { position }).ids,
    clock: () => ask<{ seconds: number }>("clock").seconds,
    timeOfDay: () => ask<{ hour: number }>("timeOfDay").hour,
    groups: (id) => ask<{ groups: GroupSummary[] }>("groups", { id }).groups,
    membersOf: (group) => ask<{ ids: number[] }>("select", { group }).ids,
    command: () => ask<{ edits: CommandEdit[] }>("command").edits,
    withGroups: (ids) => ask<{ ids: number[] }>("select", { ids }).ids,
    properties: (ids) => flattened(ask<{ properties: object }>("properties", { ids }).properties),
    counts() {
      const { parts, pieces, stored } = ask<ReturnType<World["counts"]>>("stats");
      return { parts, pieces, stored };
    },
    castRay: (ray) => ask<{ hit: Hit | null }>("castRay", fieldsOf(ray)).hit,
    aimPart(ray, { shape, size, increment } = {}) {
      const fields = { ...fieldsOf(ray), shape, size, increment };
      const { position, rotation } = ask<{ position: Vector | null; rotation: Quaternion }>("aimPart", fields);
      return position && { position, rotation };
    },
    aimFreePiece(ray, piece, options) {
      const { position, rotation } = ask<Partial<Spot>>("aimPiece", { ...fieldsOf(ray), piece, ...options });
      if (position === undefined) {
        throw new RangeError(`aimFreePiece: ${piece} is not a free piece`);
      }
      return position && rotation ? { position, rotation } : null;
    },
    aimPiece(ray, piece, wanted) {
      const fields = { ...fieldsOf(ray), piece, turns: wanted };
      const { cell, turns } = ask<{ cell?: Vector | null; turns: number }>("aimPiece", fields);
      if (cell === undefined) {
        throw new RangeError(`aimPiece: ${piece} is a free piece, so use aimFreePiece`);
      }
      return cell && { cell, turns };
    },
    drag: (ids, grab, pointer, options) =>
      ask<{ offset: Vector }>("drag", { ...options, ...fieldsOf(pointer), ids, grab }).offset,
    sweep: (ids, direction, maxDistance) =>
      ask<{ distance: number | null }>("sweep", { ids, direction, maxDistance }).distance,
  };
}

/** A script has the fields of a light or a sign in one object, and `Properties` has each by itself. */
function flattened(properties: object): Partial<Properties> {
  const entries = Object.entries(properties).flatMap(([name, value]) =>
    name === "light" || name === "sign"
      ? [[name, true], ...Object.entries(value).map(([field, each]) => [`${name}.${field}`, each])]
      : [[name, value]],
  );
  return Object.fromEntries(entries);
}
