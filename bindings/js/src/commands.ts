import { type Edits, editNames } from "./generated.ts";
import type { Outcome } from "./script.ts";

export type { Edits, GameEdits } from "./generated.ts";

type FieldsOf<Method> = Method extends (...fields: infer Fields) => unknown ? Fields : never;

/** Dry runs of the edits, which are only judged: for the colour of a ghost. The paying hooks do not run. */
export type Dry<Methods> = { [Name in keyof Methods]: (...fields: FieldsOf<Methods[Name]>) => Outcome };

export type Commands<Methods = Edits> = Methods & { readonly dry: Dry<Methods> };

/** A client's commands. Each shows at once by prediction, and its promise resolves with the room's answer. */
export type PromisedCommands = {
  [Name in keyof Edits]: (...fields: Parameters<Edits[Name]>) => Promise<ReturnType<Edits[Name]>>;
} & { readonly dry: Dry<Edits> };

type Perform = (operation: string, fields?: object) => unknown;

/** Makes a method for each edit, and under `dry` one that only judges it. */
export function commandsOf<Methods>(perform: Perform, judge: Perform): Methods {
  const methodsOf = (each: Perform): object =>
    Object.fromEntries(editNames.map((name) => [name, (fields?: object) => each(name, fields)]));
  return { ...methodsOf(perform), dry: methodsOf((name, fields) => judge(name, { ...fields, dry: true })) } as Methods;
}

/** Fields may come straight from a player, so they cannot say who asks. Nor can the operations of a batch among them. */
export function askedBy(asker: object, fields: { ops?: unknown } = {}): object {
  const ops = Array.isArray(fields.ops) ? { ops: fields.ops.map((each) => askedBy({}, each)) } : {};
  return { ...fields, ...ops, as: undefined, for: undefined, ...asker };
}

/** Left out, it would mean the game, which may do anything. */
export function nameIn(player: unknown): string {
  if (typeof player !== "string") {
    throw new TypeError(`A player is known by name, not by ${player}`);
  }
  return player;
}
