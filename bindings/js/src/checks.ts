// For callers without types, whose slips the core would take for something else.
import type { Tool } from "./values.ts";

const tools = [
  "select",
  "translate",
  "turn",
  "resize",
  "build",
  "paint",
  "pipette",
  "paste",
  "place",
  "move",
  "remove",
  "repair",
  "upgrade",
  "extend",
  "measure",
  "pivot",
] satisfies Tool[];

/** Throws on an unknown or mistyped option, which could otherwise drop a game's rules without a word. */
export function checkOptions(options: unknown, types: Record<string, string>): void {
  const names = Object.keys(types).join(", ");
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`The options must be an object, with any of ${names}`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (types[name] === undefined) {
      throw new TypeError(`No option is called ${name}. They are ${names}`);
    }
    if (value !== undefined && typeof value !== types[name]) {
      throw new TypeError(`The option ${name} must be of the type ${types[name]}`);
    }
  }
}

export function checkedNumbers<List extends ArrayLike<number>>(list: List, count: number, what: string): List {
  if (list?.length !== count) {
    throw new TypeError(`The ${what} must be a list of ${count} numbers`);
  }
  return list;
}

export function checkedTool(tool: Tool): Tool {
  if (!tools.includes(tool)) {
    throw new RangeError(`No tool is called ${tool}. They are ${tools.join(", ")}`);
  }
  return tool;
}
