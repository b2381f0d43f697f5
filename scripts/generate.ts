// Prints bindings/js/src/generated.ts from the core's descriptions, which it reads as JSON. Run by ./dev generate.

import { type Field, type FieldList, type Operation, readSchema } from "./schema.ts";

const types: Record<string, string> = {
  answers: "({ ok: true } & Record<string, unknown>)[]",
  attachment: "Attachment | null",
  attachments: "Record<string, Attachment>",
  boolean: "boolean",
  extent: "[x: number, z: number]",
  id: "number",
  ids: "number[]",
  integer: "number",
  json: "unknown",
  light: "Partial<Light> | false | null",
  levels: "[low: number, high: number] | [] | null",
  number: "number",
  ops: "({ op: keyof GameEdits } & Record<string, unknown>)[]",
  player: "string",
  players: "string[]",
  quaternion: "Quaternion",
  sign: "Partial<Sign> | false | null",
  string: "string",
  team: "string",
  trait: "Trait",
  triple: "Triple",
  vector: "Vector",
};

const camelCase = (name: string): string => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

function commentOf(...sentences: string[]): string {
  const text = sentences.filter((sentence) => sentence !== "").join(" ");
  return text === "" ? "" : `/** ${text} */\n`;
}

function typeOf(name: string, { type, choices }: Pick<Field, "type" | "choices">): string {
  // A material is taken in any spelling, such as Roblox's.
  const known = name === "material" ? "string" : (choices?.map((choice) => `"${choice}"`).join(" | ") ?? types[type]);
  if (known === undefined) {
    throw new Error(`The type ${type} of ${name} needs a TypeScript type in scripts/generate.ts`);
  }
  return known;
}

function rangeOf({ range, type }: Field): string {
  const [low, high] = range?.map((end) => end.toLocaleString("en-US")) ?? [];
  if (range === undefined) {
    return "";
  }
  return type === "string" ? `Up to ${high} bytes.` : `From ${low} to ${high}.`;
}

function membersOf({ fields, defaults }: FieldList): string {
  const members = Object.entries(fields).map(([name, field]) => {
    const usual =
      field.required || defaults?.[name] === undefined ? "" : `By default ${JSON.stringify(defaults[name])}.`;
    const type = typeOf(name, field) + (["player", "team"].includes(field.type) && !field.required ? " | null" : "");
    return `${commentOf(field.doc, rangeOf(field), usual)}${camelCase(name)}${field.required ? "" : "?"}: ${type};`;
  });
  return `{\n${members.join("\n")}\n}`;
}

function parameterOf(name: string, operation: Operation): string {
  if (name === "place_part") {
    return "part: PartFields & { attachments?: Record<string, Attachment>; light?: Partial<Light>; sign?: Partial<Sign> }";
  }
  const { id, ids, ...others } = operation.fields;
  const takesObjects = id !== undefined && ids !== undefined;
  const { group, ...withoutGroup } = others;
  const fields = takesObjects ? withoutGroup : operation.fields;
  const needing = (names: string[]): string => names.map((each) => `{ ${camelCase(each)}: unknown }`).join(" | ");
  const parts = [
    ...(takesObjects ? [group === undefined ? "Objects" : "(Objects | { group: number })"] : []),
    ...(Object.keys(fields).length > 0 ? [membersOf({ ...operation, fields })] : []),
    ...operation.alternatives
      .filter((names) => names.length > 1 && !names.includes("ids"))
      .map((names) => `(${needing(names)})`),
  ];
  return parts.length === 0 ? "" : `fields: ${parts.join(" & ")}`;
}

function methodOf([name, operation]: [string, Operation]): string {
  const answer = operation.answer.replace(/(?<=: )\w+/g, (type) => typeOf("", { type }));
  const outcome = answer === "" ? "Outcome" : `Outcome<{ ${answer} }>`;
  return `${commentOf(operation.doc)}${camelCase(name)}(${parameterOf(name, operation)}): ${outcome};`;
}

const schema = readSchema();
// Programs rely on `Required<PartFields>`, and a part without attachments, a light or a sign has no such field.
const { attachments: _, light: _light, sign: _sign, ...partFields } = schema.part.fields;
// `paint` is only another name for `set_properties`.
const editsOf = (kind: string): [string, Operation][] =>
  Object.entries(schema.operations).filter(
    ([name, operation]) => operation.kind === kind && !operation.needs_host && name !== "paint",
  );
const names = [...editsOf("player_edit"), ...editsOf("game_edit")].map(([name]) => camelCase(name));

console.log(`// Made by ./dev generate from the core's descriptions. Change those, and not this file.

import type { Attachment, Light, Sign, Trait } from "./objects.ts";
import type { Outcome } from "./script.ts";
import type { Quaternion, Triple, Vector } from "./values.ts";

type Objects = { id: number } | { ids: number[] };

/** A free-form primitive, as a command gives it. */
export interface PartFields ${membersOf({ ...schema.part, fields: partFields })}

/** A circle or a box on the map, which says who may build there. */
export interface AreaFields ${membersOf(schema.area)}

/** Every edit that a player may ask for, with the names and fields that \`trowel run\` has. */
export interface Edits {
${editsOf("player_edit").map(methodOf).join("\n\n")}
}

/** The edits that only the game may ask for, besides a player's. */
export interface GameEdits extends Edits {
${editsOf("game_edit").map(methodOf).join("\n\n")}
}

export const editNames = ${JSON.stringify(names)} satisfies (keyof GameEdits)[];`);
