// What the types and the constants of trowel.h are called in C#.

import { type Declaration, readHeader, type Variable } from "../c-header.ts";

export type Struct = Extract<Declaration, { kind: "struct" }>;

export const declarations = readHeader();
export const structs = new Map(declarations.flatMap((each) => (each.kind === "struct" ? [[each.name, each]] : [])));

/** C's enums have no names, so each is known by its first constant. The second text is the prefix that they share. */
export const enums: Record<string, [name: string, prefix: string]> = {
  OK: ["Status", ""],
  BLOCK: ["Shape", ""],
  PRIVATE: ["Access", ""],
  FIELD_FLAG: ["FieldType", "FIELD_"],
  VISITOR: ["Role", ""],
  INSIDE: ["Slot", ""],
  IN_AIR: ["Footing", ""],
  CHECK_ACCESS: ["HookKind", ""],
  PLACE: ["EditAction", ""],
  COLLAPSE: ["EditAction", ""],
  GRANT: ["EditAction", ""],
  EVENT_PLACED: ["EventKind", "EVENT_"],
  HELD: ["RoomOptions", ""],
  CONFIRMS_CLAIM_LOSS: ["ClientOptions", ""],
  DO_BACK_OUT: ["EditorAction", "DO_"],
  TOOL_SELECT: ["EditorTool", "TOOL_"],
  AXIS_X: ["Axis", "AXIS_"],
  SIDE_LOW: ["AlignSide", "SIDE_"],
  TOPIC_GAME: ["Topic", "TOPIC_"],
  STANDING_CLOSED: ["Standing", "STANDING_"],
  MARK_OPEN: ["Mark", "MARK_"],
  LAYER_SCENERY: ["Layer", "LAYER_"],
  NAME_SIZE: ["Limits", ""],
  TICKS_PER_SECOND: ["Limits", ""],
};

/** An `int32_t` that is named after an enum is of that enum. These are named otherwise. */
const enumsByVariable: Record<string, string> = {
  type: "FieldType",
  action: "EditAction",
  which: "HookKind",
  tool: "EditorTool",
  side: "AlignSide",
};

/** The plain names would clash with those of Unity, Godot, MonoGame or .NET. */
const renamed: Record<string, string> = {
  trowel_node: "ExplorerNode",
  trowel_row: "ExplorerRow",
  trowel_variant: "PieceVariant",
  trowel_game: "GameInfo",
  trowel_model: "PieceModel",
  trowel_rectangle: "PixelRect",
  trowel_ray: "Ray3",
  trowel_bounds: "Bounds3",
  trowel_light: "PlacedLight",
  trowel_sign: "PlacedSign",
  trowel_motion: "DragMotion",
  trowel_selection: "SelectionInfo",
  trowel_socket: "PieceSocket",
  trowel_vertex: "ShapeVertex",
  trowel_object: "WorldObject",
  trowel_attachment_field: "Field",
  trowel_event: "RoomEvent",
  trowel_character: "CharacterState",
};

const scalars: Record<string, string> = {
  void: "void",
  char: "byte",
  uint8_t: "byte",
  int32_t: "int",
  uint32_t: "uint",
  int64_t: "long",
  uint64_t: "ulong",
  size_t: "nuint",
  float: "float",
  double: "double",
  trowel_status: "Status",
  trowel_id: "ObjectId",
  trowel_player: "PlayerId",
  trowel_connection: "ulong",
};

export function pascal(name: string): string {
  return name.toLowerCase().replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export function structOf(type: string): Struct | undefined {
  return structs.get(type === "trowel_property" ? "trowel_attachment_field" : type);
}

/** Whether it holds no pointer, so that C# can use it just as C has it. */
export function isPlain({ members }: Struct): boolean {
  return members.every(({ stars, parameters }) => stars === 0 && parameters === undefined);
}

export function publicNameOf({ name }: Struct): string {
  return renamed[name] ?? pascal(name.replace("trowel_", ""));
}

/** The type without its stars. */
export function baseTypeOf({ name, type }: Pick<Variable, "name" | "type">): string | undefined {
  const struct = structOf(type);
  if (struct !== undefined) {
    return isPlain(struct) ? publicNameOf(struct) : struct.name;
  }
  const named = enumsByVariable[name] ?? Object.values(enums).find(([each]) => each === pascal(name))?.[0];
  return (type === "int32_t" ? named : undefined) ?? scalars[type];
}

/** The type as it crosses the boundary. A pointer to a function or to an opaque struct is an `IntPtr`. */
export function rawTypeOf(variable: Variable): string {
  const base = baseTypeOf(variable);
  if (base === undefined || (base === "void" && variable.stars > 0)) {
    return `IntPtr${"*".repeat(Math.max(variable.stars - 1, 0))}`;
  }
  return base + "*".repeat(variable.stars);
}

function constantNamed(name: string): string {
  for (const { constants } of declarations.filter((each) => each.kind === "enum")) {
    const [type, prefix] = enums[constants[0]?.name.replace("TROWEL_", "") ?? ""] ?? [];
    if (constants.some((each) => each.name === name)) {
      return `${type}.${pascal(name.replace(`TROWEL_${prefix}`, ""))}`;
    }
  }
  return name;
}

/** A comment of the header in C#'s names. A sentence that names one of C's functions or types is left out. */
export function summaryOf(doc: string): string[] {
  const text = doc
    .split(/(?<=\.) /)
    .filter((sentence) => !sentence.includes("trowel_"))
    .join(" ")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replace(/\bNULL\b/g, "null")
    .replace(/`(\w+)`/g, (_, name: string) => `<c>${pascal(name)}</c>`)
    .replace(/\bTROWEL_\w+/g, (name) => `<c>${constantNamed(name)}</c>`);
  return text === "" ? [] : [`/// <summary>${text}</summary>`];
}

/** No public member of the binding has these. */
export function accessOf(name: string): string {
  return ["Trait", "HookKind"].includes(name) ? "internal" : "public";
}

export function block(head: string, lines: string[]): string[] {
  return [head, "{", ...lines.map((line) => line && `    ${line}`), "}", ""];
}
