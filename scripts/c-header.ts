// Reads the declarations of trowel.h, for the C# binding and the reference. It knows only the forms that header uses.

import { readFileSync } from "node:fs";

export interface Variable {
  name: string;
  /** Without `const` or stars. */
  type: string;
  stars: number;
  /** An array's length, as it is written. */
  length?: string;
  /** Set for a pointer to a function, whose result `type` then is. */
  parameters?: Variable[];
  doc: string;
}

export interface Constant {
  name: string;
  value: number;
  doc: string;
}

export type Declaration = { doc: string; section: string; text: string } & (
  | { kind: "enum"; constants: Constant[] }
  | { kind: "struct"; name: string; members: Variable[] }
  | { kind: "opaque"; name: string }
  | { kind: "alias" | "callback" | "function"; variable: Variable }
);

const comment = /\/\*((?:[^*]|\*(?!\/))*)\*\//g;

function textOf(body = ""): string {
  return body
    .replace(/\n\s*\* ?/g, " ")
    .replace(/\s+/g, " ")
    .trim();
}

/** Splits at a separator outside brackets. A comment documents the item that ends on its line, or else the next one. */
function itemsIn(source: string, separator: string): { code: string; doc: string }[] {
  const items: { code: string; doc: string }[] = [];
  let [code, doc, depth, endsOnThisLine] = ["", "", 0, false];
  for (const [token, body] of source.matchAll(new RegExp(`${comment.source}|[^]`, "g"))) {
    const last = items.at(-1);
    if (body !== undefined && depth === 0 && endsOnThisLine && last !== undefined) {
      last.doc = textOf(body);
    } else if (body !== undefined && depth === 0) {
      doc = textOf(body);
    } else if (token === separator && depth === 0) {
      items.push({ code: code.trim(), doc });
      [code, doc, endsOnThisLine] = ["", "", true];
    } else {
      depth += Number(token === "(" || token === "{") - Number(token === ")" || token === "}");
      endsOnThisLine &&= token === " ";
      code += token;
    }
  }
  return code.trim() === "" ? items : [...items, { code: code.trim(), doc }];
}

function variableIn(code: string, doc = ""): Variable {
  const [, head = code, list] = /^(.*?)\(([^()]*)\)$/s.exec(code) ?? [];
  const [, type, stars = "", name, length] =
    /^(\w+)([\s*]*?)\s\(?\*?(\w+)\)?(?:\[(\w+)\])?$/.exec(head.replace(/\bconst\b ?/g, "").trim()) ?? [];
  if (type === undefined || name === undefined) {
    throw new Error(`Cannot read the declaration: ${code}`);
  }
  const parameters = list?.split(",").flatMap((each) => (each === "void" ? [] : [variableIn(each.trim())]));
  return { name, type, stars: stars.split("*").length - 1, length, parameters, doc };
}

/** As in `double x, y, z`. */
function membersIn({ code, doc }: { code: string; doc: string }): Variable[] {
  const [first = "", ...others] = code.includes("(") ? [code] : code.split(", ");
  const member = variableIn(first, doc);
  return [member, ...others.map((name) => ({ ...member, name }))];
}

function constantsIn(body: string): Constant[] {
  let next = 0;
  return itemsIn(body, ",").map(({ code, doc }) => {
    const [name = "", given] = code.split(" = ");
    const value = given === undefined ? next : Number(given);
    next = value + 1;
    return { name, value, doc };
  });
}

function declarationOf(text: string, doc: string, section: string): Declaration {
  const common = { doc, section, text: `${text.replace("TROWEL_API ", "")};` };
  const body = text.slice(text.indexOf("{") + 1, text.lastIndexOf("}"));
  const [, name] = /^typedef struct (\w+)/.exec(text) ?? [];
  if (text.startsWith("enum")) {
    return { ...common, kind: "enum", constants: constantsIn(body) };
  }
  if (name !== undefined) {
    return text.includes("{")
      ? { ...common, kind: "struct", name, members: itemsIn(body, ";").flatMap(membersIn) }
      : { ...common, kind: "opaque", name };
  }
  const variable = variableIn(text.replace(/^(typedef|TROWEL_API) /, ""));
  const typeKind = variable.parameters === undefined ? "alias" : "callback";
  return { ...common, kind: text.startsWith("typedef") ? typeKind : "function", variable };
}

export function readHeader(): Declaration[] {
  const whole = readFileSync(new URL("../bindings/c/include/trowel.h", import.meta.url), "utf8");
  const source = whole.slice(whole.indexOf("/* The library's version"), whole.lastIndexOf("#ifdef __cplusplus"));
  return `Version ----*/${source}`.split("/* ---- ").flatMap((part) => {
    const section = textOf(part.slice(0, part.indexOf("*/")));
    return itemsIn(part.slice(part.indexOf("*/") + 2), ";").map(({ code, doc }) => declarationOf(code, doc, section));
  });
}
