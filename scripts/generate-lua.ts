// Prints bindings/lua/trowel.d.lua from the core's descriptions, which it reads as JSON. Run by ./dev generate.

import { type Field, type FieldList, type Operation, readSchema } from "./schema.ts";

const types: Record<string, string> = {
  action: '"place"|"retrieve"|"move"|"alter"|"store"|"demolish"|"use"|"collapse"|"destroy"|"repair"|"upgrade"',
  answers: "table[]",
  area: "trowel.Area",
  attachment: "table<string, boolean|number|string|number[]>",
  attachments: "table<string, table>",
  blueprints: "{ name: string, author: string?, count: integer, size: trowel.Vector }[]",
  boolean: "boolean",
  bounds: "trowel.Bounds",
  edits: "trowel.CommandEdit[]",
  extent: "number[]",
  groups: "{ group: integer, name: string, parent: integer? }[]",
  hit: "trowel.Hit",
  id: "integer",
  ids: "integer[]",
  integer: "integer",
  json: "any",
  levels: "integer[]",
  light: "trowel.Light|false",
  number: "number",
  object: "trowel.Object",
  ops: "table[]",
  parts: "trowel.Part[]",
  player: "string",
  player_list: "trowel.get_player.Answer[]",
  players: "string[]",
  properties: "table<string, any>",
  quaternion: "number[]",
  role: '"owner"|"member"|"visitor"',
  sign: "trowel.Sign|false",
  solids: "trowel.Part[]",
  string: "string",
  team: "string",
  trait: "integer|string",
  traits: "table<string, integer|string>",
  triple: "number[]",
  vector: "trowel.Vector",
};

/** `type` may end in ?, for a value that may be nil. */
function typeOf(type: string): string {
  const known = types[type.replace("?", "")];
  if (known === undefined) {
    throw new Error(`The type ${type} needs a Lua type in scripts/generate-lua.ts`);
  }
  return type.endsWith("?") ? `${known}|nil` : known;
}

function fieldOf([name, { type, choices, required, doc }]: [string, Field]): string {
  // A material is taken in any spelling, such as Roblox's.
  const known = name === "material" ? "string" : (choices?.map((choice) => `"${choice}"`).join("|") ?? typeOf(type));
  // By itself that word would be read as the field's visibility.
  const visibility = name === "protected" ? "public " : "";
  return `---@field ${visibility}${name}${required ? "" : "?"} ${known} ${doc}`.trimEnd();
}

function fieldsOf({ fields }: FieldList): string {
  return Object.entries(fields).map(fieldOf).join("\n");
}

function classesOf([name, operation]: [string, Operation]): string {
  const answers = operation.answer
    .split(", ")
    .filter((field) => field !== "")
    .map((field) => field.split(": "))
    .map(([key, type = ""]) => `---@field ${key} ${typeOf(type)}`);
  const given = [`---@class (exact) trowel.${name}: trowel.Asker`, fieldsOf(operation)].filter((line) => line !== "");
  return [...given, "", `---@class trowel.${name}.Answer: trowel.Answer`, ...answers].join("\n");
}

function methodOf([name, { fields, doc }]: [string, Operation]): string {
  const parameter = Object.values(fields).some(({ required }) => required) ? "fields" : "fields?";
  return `---@field ${name} fun(${parameter}: trowel.${name}): trowel.${name}.Answer ${doc}`;
}

const schema = readSchema();
// A script is within a command, so it has no operation that needs a host, or that undoes.
const operationsOf = (...kinds: string[]): [string, Operation][] =>
  Object.entries(schema.operations).filter(
    ([name, { kind, needs_host }]) => kinds.includes(kind) && !needs_host && name !== "undo" && name !== "redo",
  );
const queries = operationsOf("read_only");
const edits = operationsOf("player_edit", "game_edit");

console.log(`---@meta trowel
-- The types of a Trowel script, for Lua's language server. Trowel does not read this file.
-- Made by ./dev generate from the core's descriptions. Change those, and not this file.

---@alias trowel.Vector number[] Its x, y and z.
---@alias trowel.Reason ${schema.reasons.map((reason) => `"${reason}"`).join("|")}

--- What a rule returns: nothing to let the edit go on, or a refusal. From check_access, true allows the edit.
---@alias trowel.Ruling trowel.Answer|boolean|nil

---@class trowel.Bounds
---@field low trowel.Vector
---@field high trowel.Vector

---@class trowel.Hit
---@field distance number
---@field point trowel.Vector
---@field normal trowel.Vector
---@field id? integer

---@alias trowel.Face "right"|"top"|"back"|"left"|"bottom"|"front"

---@class trowel.Light
---@field color? string
---@field range? number
---@field brightness? number
---@field angle? number A spot light's, in degrees.
---@field face? trowel.Face
---@field surface? boolean

---@class trowel.Sign
---@field text? string Up to 200 characters.
---@field face? trowel.Face
---@field color? string

---@class trowel.Part
${fieldsOf(schema.part)}

--- A part, or if it has the field piece, a piece.
---@class trowel.Object: trowel.Part
---@field piece? string
---@field cell? trowel.Vector
---@field turns? integer
---@field on? integer What a free piece rests on. Only get gives it.
---@field variant? string
---@field stored? boolean
---@field open? boolean
---@field group? integer
---@field placed_by? string

---@class trowel.Area
${fieldsOf(schema.area)}

--- What a command does to one object, at the place that it leaves or arrives at.
---@class trowel.Edit
${Object.entries(schema.edit)
  .map(([name, { type, doc }]) => `---@field ${name} ${typeOf(type)} ${doc}`)
  .join("\n")}

---@class trowel.CommandEdit
---@field action ${types.action}
---@field id integer
---@field before? trowel.Object
---@field after? trowel.Object
---@field bounds? trowel.Bounds

--- A player's use of a verb.
---@class trowel.Call
---@field player string
---@field verb string
---@field id integer The piece that offers the verb. It is nil for a verb that no piece offers.
---@field args any Whatever the player sent, or an empty table. Trust none of it.

---@class trowel.Asker
---@field as? string A player who asks, and is judged in full.
---@field for? string A player who pays and is credited, though the game asks.
---@field dry? boolean Whether the edit is only judged.

---@class trowel.Answer
---@field ok boolean
---@field refusal? trowel.Reason
---@field detail? string

${[...queries, ...edits].map(classesOf).join("\n\n")}

--- The queries. One that is refused answers so.
---@class trowel.World
${queries.map(methodOf).join("\n")}
world = {}

---@class trowel.Edits
${edits.map(methodOf).join("\n")}

--- The edits, made as the game. One that is refused refuses the whole command.
---@class trowel.Game: trowel.Edits
---@field try trowel.Edits The same edits, which answer a refusal instead.
game = {}

--- A function for each verb that the game declares.
---@type table<string, fun(call: trowel.Call): trowel.Ruling>
verbs = {}

--- Makes a refusal, for a rule to return.
---@param reason trowel.Reason
---@param detail? string A line for the player, of up to 64 characters.
---@return trowel.Answer
function refuse(reason, detail) end

--- Has a rule run whenever the game's clock reaches a multiple of these seconds. Call it while the script loads.
---@param seconds number
---@param rule fun(): trowel.Ruling
function every(seconds, rule) end

--- Has a rule run once the present edit is complete, and what it removes has gone.
---@param rule fun(): trowel.Ruling
function defer(rule) end`);
