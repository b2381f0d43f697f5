// Made by ./dev generate from the core's descriptions. Change those, and not this file.

import type { Attachment, Light, Sign, Trait } from "./objects.ts";
import type { Outcome } from "./script.ts";
import type { Quaternion, Triple, Vector } from "./values.ts";

type Objects = { id: number } | { ids: number[] };

/** A free-form primitive, as a command gives it. */
export interface PartFields {
  /** The centre of the part's box. */
  position: Vector;
  /** By default "block". */
  shape?: "block" | "ball" | "cylinder" | "wedge" | "corner_wedge" | "truss";
  /** The size of the part's box, along its own axes. From 0.001 to 2,048. By default [2,2,2]. */
  size?: Vector;
  /** By default [0,0,0,1]. */
  rotation?: Quaternion;
  /** By default "smooth_plastic". */
  material?: string;
  /** Written #rrggbb. By default "#a3a2a5". */
  color?: string;
  /** From 0 to 1. By default 0. */
  transparency?: number;
  /** From 0 to 1. By default 0. */
  reflectance?: number;
  /** Whether the part stays where it is put. Otherwise it falls. By default true. */
  anchored?: boolean;
  /** Whether other members are kept from editing the part. By default true. */
  protected?: boolean;
  /** Whether characters collide with the part. By default true. */
  collides?: boolean;
  /** Up to 100 bytes. By default "". */
  name?: string;
}

/** A circle or a box on the map, which says who may build there. */
export interface AreaFields {
  /** The centre of the area. From -100,000 to 100,000. */
  position: Vector;
  /** Who may build there. */
  access: "private" | "add-only" | "closed";
  /** The player who may always build there, if it is private. */
  owner?: string | null;
  /** The other players who may build there. */
  guests?: string[];
  /** Without levels, or with an empty list, the area is a column of any height. */
  levels?: [low: number, high: number] | [] | null;
  /** A team whose players may all build there. An empty name is none. */
  team?: string | null;
  /** A circle's. An area has a radius or a size. */
  radius?: number;
  /** A box's, along x and z. */
  size?: [x: number, z: number];
}

/** Every edit that a player may ask for, with the names and fields that `trowel run` has. */
export interface Edits {
  /** Places a part. */
  placePart(
    part: PartFields & { attachments?: Record<string, Attachment>; light?: Partial<Light>; sign?: Partial<Sign> },
  ): Outcome<{ id: number }>;

  /** Removes objects for good. */
  demolish(fields: Objects): Outcome<{ collapsed?: number[] }>;

  /** Moves objects by an offset. */
  translate(
    fields: Objects & {
      offset: Vector;
      /** Whether to go only as far as is free, and answer how far that was. */
      stopAtContact?: boolean;
    },
  ): Outcome<{ distance?: number }>;

  /** Turns objects about a pivot. */
  turn(
    fields: Objects & {
      axis: Vector;
      /** Anticlockwise, as seen from the tip of the axis. */
      degrees: number;
      pivot: Vector;
      /** Whether to go only as far as is free, and answer how far that was. */
      stopAtContact?: boolean;
    },
  ): Outcome<{ degrees?: number }>;

  /** Moves outward the side of each part that faces `direction`. */
  resize(
    fields: Objects & {
      direction: Vector;
      /** Below zero, the side moves inward. */
      distance: number;
      /** Whether to go only as far as is free, and answer how far that was. */
      stopAtContact?: boolean;
    },
  ): Outcome<{ distance?: number }>;

  /** Scales parts as one, by default about the middle of their base. */
  scale(
    fields: Objects & {
      factor: number;
      pivot?: Vector;
    },
  ): Outcome;

  /** Replaces objects with their mirror images, by default about their middle. */
  mirror(
    fields: Objects & {
      axis: "x" | "y" | "z";
      pivot?: Vector;
    },
  ): Outcome;

  /** Sets properties of parts, and the variant and the sign of pieces. */
  setProperties(
    fields: Objects & {
      anchored?: boolean;
      collides?: boolean;
      color?: string;
      material?: string;
      name?: string;
      orientation?: Triple;
      position?: Triple;
      protected?: boolean;
      reflectance?: number;
      shape?: string;
      size?: Triple;
      transparency?: number;
      type?: string;
      variant?: string;
      /** The light that the part gives, or false for none. */
      light?: Partial<Light> | false | null;
      /** The text on one face, or false for none. */
      sign?: Partial<Sign> | false | null;
    },
  ): Outcome;

  /** Gives objects an attachment, or removes it. */
  setAttachment(
    fields: Objects & {
      name: string;
      /** The attachment's fields. If left out, the attachment is removed. */
      value?: Attachment | null;
    },
  ): Outcome;

  /** Takes back a player's last edit. */
  undo(): Outcome;

  /** Makes again the edit that a player last undid. */
  redo(): Outcome;

  /** Makes one new group of the objects. */
  group(
    fields: Objects & {
      /** Up to 100 bytes. */
      name?: string;
      /** Whether the groups among the objects are kept within the new one, and not merged. */
      nest?: boolean;
    },
  ): Outcome<{ group: number }>;

  /** Ends each outermost group that one of the objects is in, or one group. */
  ungroup(fields: Objects | { group: number }): Outcome;

  /** Gives a group a name. */
  renameGroup(fields: {
    group: number;
    /** Up to 100 bytes. */
    name: string;
  }): Outcome;

  /** Moves objects or a group into another group, or out of all. */
  regroup(
    fields: (Objects | { group: number }) & {
      /** If null or left out, they leave all groups. */
      into?: number;
    },
  ): Outcome;

  /** Moves objects along an axis until one side of each is level. */
  align(
    fields: Objects & {
      axis: "x" | "y" | "z";
      /** By default the middle. */
      side?: "low" | "middle" | "high";
      /** Whether the axis is an object's own: that of `to`, or else of the first. */
      local?: boolean;
      /** An object that stays. If left out, they go by the bounds of them all. */
      to?: number;
    },
  ): Outcome;

  /** Spaces objects evenly along an axis, between the first and the last. */
  distribute(
    fields: Objects & {
      axis: "x" | "y" | "z";
      /** By default the middle. */
      side?: "low" | "middle" | "high";
      /** Whether the axis is an object's own: that of `to`, or else of the first. */
      local?: boolean;
    },
  ): Outcome;

  /** Moves one face of a part until it meets the plane of another. */
  extend(
    fields: {
      id: number;
      /** The face that moves. */
      face: "right" | "top" | "back" | "left" | "bottom" | "front";
      /** The part whose face gives the plane. */
      to?: number;
      /** That part's face. */
      toFace?: "right" | "top" | "back" | "left" | "bottom" | "front";
      /** With `normal`, the plane, in place of a part's face. */
      point?: Vector;
      normal?: Vector;
      /** Which point of the face is to reach a plane that is at an angle. By default the first. */
      until?: "first" | "middle" | "last";
    } & ({ to: unknown } | { point: unknown }),
  ): Outcome;

  /** Places a piece of the palette. */
  place(
    fields: {
      piece: string;
      /** Where a grid piece goes. */
      cell?: Vector;
      /** Quarter turns about +y. From 0 to 3. */
      turns?: number;
      /** Where a free piece's origin goes. */
      position?: Vector;
      /** A free piece's, about the vertical. */
      rotation?: Quaternion;
      variant?: string;
    } & ({ cell: unknown } | { position: unknown }),
  ): Outcome<{ id: number }>;

  /** Moves a piece, or takes it out of storage. */
  move(
    fields: {
      id: number;
      /** Where a grid piece goes. */
      cell?: Vector;
      /** If left out, the piece keeps its turns. */
      turns?: number;
      /** If left out, the piece keeps its variant. */
      variant?: string;
      /** Whether a piece that already stands is refused as not-stored. */
      fromStorage?: boolean;
      /** Where a free piece goes. If left out, it keeps its position. */
      position?: Vector;
      /** A free piece's. If left out, it keeps its rotation. */
      rotation?: Quaternion;
    } & ({ cell: unknown } | { position: unknown } | { rotation: unknown }),
  ): Outcome<{ collapsed?: number[] }>;

  /** Puts pieces into storage. */
  store(fields: Objects): Outcome<{ collapsed?: number[] }>;

  /** Makes an area, or changes one. */
  setArea(
    fields: {
      /** The area to change. Without it, a new area needs its position, access, and radius or size. */
      id?: number;
      /** The centre of the area. From -100,000 to 100,000. */
      position?: Vector;
      /** Who may build there. */
      access?: "private" | "add-only" | "closed";
      /** The player who may always build there, if it is private. */
      owner?: string | null;
      /** The other players who may build there. */
      guests?: string[];
      /** Without levels, or with an empty list, the area is a column of any height. */
      levels?: [low: number, high: number] | [] | null;
      /** A team whose players may all build there. An empty name is none. */
      team?: string | null;
      /** A circle's. An area has a radius or a size. */
      radius?: number;
      /** A box's, along x and z. */
      size?: [x: number, z: number];
    } & ({ id: unknown } | { position: unknown }),
  ): Outcome<{ id: number }>;

  /** Lets a player build in an area, or no longer. */
  setGuest(fields: {
    /** The area's. */
    id: number;
    player: string;
    admitted?: boolean;
  }): Outcome;

  /** Removes an area. */
  removeArea(fields: { id: number }): Outcome;

  /** Copies objects to the asker's clipboard. */
  copy(fields: Objects): Outcome<{ count: number }>;

  /** Places a copy of the clipboard or of a blueprint. */
  paste(
    fields: {
      /** If left out, the clipboard is pasted. */
      blueprint?: string;
      mirror?: "x" | "y" | "z";
      /** Quarter turns about +y. From 0 to 3. */
      turns?: number;
      /** How far the copies are from where the originals stood. */
      offset?: Vector;
      /** Where the middle of the copies' base goes. */
      position?: Vector;
      /** The step to snap to, or 0 for none. The default is 0.5. */
      increment?: number;
      /** With `direction`, a ray at whose hit the copies rest. */
      origin?: Vector;
      direction?: Vector;
    } & ({ offset: unknown } | { position: unknown } | { origin: unknown }),
  ): Outcome<{ ids: number[] }>;

  /** Places a copy of objects, by default beside them toward +x. */
  duplicate(
    fields: Objects & {
      offset?: Vector;
    },
  ): Outcome<{ ids: number[] }>;

  /** Places copies, each `offset` from the last and turned `degrees` more about the pivot. */
  repeat(
    fields: Objects & {
      count: number;
      offset: Vector;
      axis?: Vector;
      degrees?: number;
      pivot?: Vector;
    },
  ): Outcome<{ ids: number[] }>;

  /** Keeps a copy of objects in the world, under a name. */
  saveBlueprint(
    fields: Objects & {
      name: string;
    },
  ): Outcome;

  /** Removes a blueprint. */
  removeBlueprint(fields: { name: string }): Outcome;

  /** Lets a player edit the asker's protected parts, or no longer. */
  trust(fields: { player: string; trusted?: boolean }): Outcome;

  /** Changes a player's role, and lets them back in if they were removed. */
  setRole(fields: { player: string; role: "visitor" | "member" | "owner" }): Outcome;

  /** Shuts a player out, and leaves what they built. */
  removePlayer(fields: { player: string }): Outcome;

  /** Puts a player in a team, or in none. */
  setTeam(fields: {
    player: string;
    /** If null or left out, the player is in no team. */
    team?: string | null;
  }): Outcome;

  /** Opens or shuts a door. */
  use(fields: {
    id: number;
    /** If left out, the opposite of what the door is. */
    open?: boolean;
  }): Outcome<{ open: boolean }>;

  /** Uses one of the game's verbs. */
  act(fields: {
    verb: string;
    /** The piece that offers the verb. A verb that no piece offers takes none. */
    id?: number;
    /** Any JSON of up to 1 KiB, for the verb to read. */
    args?: unknown;
  }): Outcome;

  /** Carries out several operations whole or not at all, as one step of undo. */
  batch(fields: {
    /** Up to 1,000 operations, each with its `op`. */
    ops: ({ op: keyof GameEdits } & Record<string, unknown>)[];
  }): Outcome<{ answers: ({ ok: true } & Record<string, unknown>)[]; collapsed?: number[] }>;

  /** Sets the time of day. */
  setTimeOfDay(fields: {
    /** With a fraction for the minutes. From 0 to 24. */
    hour: number;
  }): Outcome;

  /** Gives a piece its full health, for the missing share of its price. */
  repair(fields: { id: number }): Outcome;

  /** Changes a piece to another kind where it stands, for that one's price. */
  upgrade(fields: {
    id: number;
    /** One of its kind's `upgrades_to`. */
    piece: string;
  }): Outcome<{ collapsed?: number[] }>;
}

/** The edits that only the game may ask for, besides a player's. */
export interface GameEdits extends Edits {
  /** Puts a new piece straight into storage, for free. */
  grant(fields: { piece: string; variant?: string }): Outcome<{ id: number }>;

  /** Writes a trait. */
  setTrait(fields: {
    name: string;
    /** The player who has the trait. */
    player?: string;
    /** The team that has the trait. */
    team?: string | null;
    /** The object or area that has the trait. With none of the three, the world has it. */
    id?: number;
    value: Trait;
  }): Outcome<{ value: Trait }>;

  /** Adds to a trait that is a number. */
  addTrait(fields: {
    name: string;
    /** The player who has the trait. */
    player?: string;
    /** The team that has the trait. */
    team?: string | null;
    /** The object or area that has the trait. With none of the three, the world has it. */
    id?: number;
    value: number;
  }): Outcome<{ value: number }>;

  /** Takes a trait back to its default, if it has one. */
  removeTrait(fields: {
    name: string;
    /** The player who has the trait. */
    player?: string;
    /** The team that has the trait. */
    team?: string | null;
    /** The object or area that has the trait. With none of the three, the world has it. */
    id?: number;
  }): Outcome;

  /** Adds a player, or lets a removed player back in. */
  join(fields: {
    player: string;
    role?: "visitor" | "member" | "owner";
    /** Where their character stands. Without it they have none. */
    position?: Vector;
  }): Outcome;

  /** Shows a line of text to a player, or to all. */
  tell(fields: {
    /** If left out, every player is told. */
    player?: string | null;
    /** Up to 200 characters. */
    text: string;
  }): Outcome;

  /** Takes health from pieces, or from all within a radius. */
  damage(
    fields: Objects & {
      /** In place of ids, the middle of a blast. */
      position?: Vector;
      /** How far the blast reaches. */
      radius?: number;
      /** The health that each piece loses. */
      amount: number;
    },
  ): Outcome<{ destroyed?: number[]; collapsed?: number[] }>;
}

export const editNames = [
  "placePart",
  "demolish",
  "translate",
  "turn",
  "resize",
  "scale",
  "mirror",
  "setProperties",
  "setAttachment",
  "undo",
  "redo",
  "group",
  "ungroup",
  "renameGroup",
  "regroup",
  "align",
  "distribute",
  "extend",
  "place",
  "move",
  "store",
  "setArea",
  "setGuest",
  "removeArea",
  "copy",
  "paste",
  "duplicate",
  "repeat",
  "saveBlueprint",
  "removeBlueprint",
  "trust",
  "setRole",
  "removePlayer",
  "setTeam",
  "use",
  "act",
  "batch",
  "setTimeOfDay",
  "repair",
  "upgrade",
  "grant",
  "setTrait",
  "addTrait",
  "removeTrait",
  "join",
  "tell",
  "damage",
] satisfies (keyof GameEdits)[];
