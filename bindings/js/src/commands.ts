import type { Role } from "./game.ts";
import type { AreaFields, Holder, PartFields, Trait } from "./objects.ts";
import type { Outcome } from "./script.ts";
import type { Properties, Ray, Vector } from "./values.ts";

type Objects = { id: number } | { ids: number[] };
type AxisName = "x" | "y" | "z";

interface Contact {
  /** Go only as far as is free, and answer how far that was. */
  stopAtContact?: boolean;
}

/** From where the originals stood, with its base at a point, or resting where a ray points as a drag would. */
type Destination = { offset: Vector } | { position: Vector } | (Ray & { increment?: number });

/** Every edit, with the names and fields that `trowel run` has. Angles are anticlockwise from the tip of their axis. */
export interface Edits {
  placePart(part: PartFields): Outcome<{ id: number }>;
  /** A piece of the palette. */
  place(fields: { piece: string; cell: Vector; turns?: number; variant?: string }): Outcome<{ id: number }>;
  /** Also takes a piece out of storage. With `fromStorage`, one that already stands is "not-stored". */
  move(fields: { id: number; cell: Vector; turns?: number; variant?: string; fromStorage?: boolean }): Outcome;
  store(fields: Objects): Outcome;
  demolish(fields: Objects): Outcome;
  /** Opens or shuts a door. */
  use(fields: { id: number; open?: boolean }): Outcome<{ open: boolean }>;

  translate(fields: Objects & Contact & { offset: Vector }): Outcome<{ distance?: number }>;
  turn(fields: Objects & Contact & { axis: Vector; degrees: number; pivot: Vector }): Outcome<{ degrees?: number }>;
  /** The side of each part that faces that way moves outward. */
  resize(fields: Objects & Contact & { direction: Vector; distance: number }): Outcome<{ distance?: number }>;
  scale(fields: Objects & { factor: number; pivot?: Vector }): Outcome;
  mirror(fields: Objects & { axis: AxisName; pivot?: Vector }): Outcome;
  setProperties(fields: Objects & Partial<Properties>): Outcome;
  group(fields: Objects): Outcome;
  ungroup(fields: Objects): Outcome;

  /** For this asker's next `paste`. */
  copy(fields: Objects): Outcome<{ count: number }>;
  paste(fields: Destination & { blueprint?: string; mirror?: AxisName; turns?: number }): Outcome<{ ids: number[] }>;
  duplicate(fields: Objects & { offset?: Vector }): Outcome<{ ids: number[] }>;
  /** Each copy is `offset` from the last, and turned by `degrees` more about the pivot. */
  repeat(
    fields: Objects & { count: number; offset: Vector; degrees?: number; pivot?: Vector; axis?: Vector },
  ): Outcome<{ ids: number[] }>;
  saveBlueprint(fields: Objects & { name: string }): Outcome;
  removeBlueprint(fields: { name: string }): Outcome;
  /** These two are a player's. */
  undo(): Outcome;
  redo(): Outcome;

  /** Makes an area, or changes the one with this id. */
  setArea(fields: AreaFields | (Partial<AreaFields> & { id: number })): Outcome<{ id: number }>;
  removeArea(fields: { id: number }): Outcome;
  /** Lets a player edit the asker's protected parts, or no longer. */
  trust(fields: { player: string; trusted?: boolean }): Outcome;
  setRole(fields: { player: string; role: Role }): Outcome;
  removePlayer(fields: { player: string }): Outcome;
}

/** What only the game may ask. */
export interface GameEdits extends Edits {
  /** Adds a player, or lets a removed one back in. Their character stands at `position`, or without one is gone. */
  join(fields: { player: string; role?: Role; position?: Vector }): Outcome;
  /** A new piece, straight into storage and free. */
  grant(fields: { piece: string; variant?: string }): Outcome<{ id: number }>;
  setTrait(fields: Holder & { name: string; value: Trait }): Outcome<{ value: Trait }>;
  addTrait(fields: Holder & { name: string; value: number }): Outcome<{ value: number }>;
}

type FieldsOf<Method> = Method extends (...fields: infer Fields) => unknown ? Fields : never;

/** The same edits, which are only judged: for the colour of a ghost. The paying hooks do not run. */
export type Dry<Methods> = { [Name in keyof Methods]: (...fields: FieldsOf<Methods[Name]>) => Outcome };

export type Commands<Methods = Edits> = Methods & { readonly dry: Dry<Methods> };

/** Each shows at once, and is settled by the room's answer. */
export type PromisedCommands = {
  [Name in keyof Edits]: (...fields: Parameters<Edits[Name]>) => Promise<ReturnType<Edits[Name]>>;
} & { readonly dry: Dry<Edits> };

const names = [
  "placePart",
  "place",
  "move",
  "store",
  "demolish",
  "use",
  "translate",
  "turn",
  "resize",
  "scale",
  "mirror",
  "setProperties",
  "group",
  "ungroup",
  "copy",
  "paste",
  "duplicate",
  "repeat",
  "saveBlueprint",
  "removeBlueprint",
  "undo",
  "redo",
  "setArea",
  "removeArea",
  "trust",
  "setRole",
  "removePlayer",
  "join",
  "grant",
  "setTrait",
  "addTrait",
] satisfies (keyof GameEdits)[];

type Perform = (operation: string, fields?: object) => unknown;

/** A method for each edit, and under `dry` another. */
export function commandsOf<Methods>(perform: Perform, judge: Perform): Methods {
  const methodsOf = (each: Perform): object =>
    Object.fromEntries(names.map((name) => [name, (fields?: object) => each(name, fields)]));
  return { ...methodsOf(perform), dry: methodsOf((name, fields) => judge(name, { ...fields, dry: true })) } as Methods;
}
