// Prints the reference of a game's script as Markdown, from the types that the core's descriptions give.

import { readFileSync } from "node:fs";

const blocks = readFileSync("bindings/lua/trowel.d.lua", "utf8").trim().split("\n\n").slice(1);
const anchorOf = (name: string): string => `lua_${name.replaceAll(".", "_")}`;

/** A type, in which each of Trowel's own is a link. */
function linked(type: string): string {
  const escaped = type.replaceAll("<", "&lt;").replaceAll("[", "&#91;").replaceAll("|", " | ");
  return `<tt>${escaped.replace(/trowel\.([\w.]+)/g, (name, short) => `<a href="#${anchorOf(name)}">${short}</a>`)}</tt>`;
}

/** Splits what follows a name into its type and its description. A type has spaces only after commas and colons. */
function typed(text: string): string {
  const [, type = "", doc = ""] = /^((?:\S*[,:] )*\S+)(.*)$/.exec(text) ?? [];
  return `${linked(type)}${doc && `.${doc.replaceAll("#", "\\#")}`}`;
}

function lineOf(line: string): string {
  const [, tag, name = "", rest = ""] = /^---@(\w+) (?:public |\(exact\) )?([^\s:]+):? ?(.*)$/.exec(line) ?? [];
  switch (tag) {
    case "class":
      return rest && `It has all that ${linked(rest)} has.\n`;
    case "alias":
      return typed(rest);
    case "field":
    case "param":
      return `- **${name}** ${typed(rest)}`;
    case "return":
    case "type":
      return `- It ${tag === "type" ? "is" : "returns"} ${typed(line.replace(/^\S+ /, ""))}`;
    default:
      return line.startsWith("--- ") ? `${line.slice(4)}\n` : "";
  }
}

function sectionOf(block: string): string {
  const [, type] = /^---@(?:class|alias) (?:\(exact\) )?([\w.]+)/m.exec(block) ?? [];
  const [, global] = /^(?:function )?(\w+(?:\(.*\))?)(?: = | end)/m.exec(block) ?? [];
  const heading = `### ${global ?? type?.replace("trowel.", "")}${type ? ` {#${anchorOf(type)}}` : ""}`;
  return [heading, "", ...block.split("\n").map(lineOf).filter(Boolean), ""].join("\n");
}

const isGlobal = (block: string): boolean => /^\w/m.test(block);
const definitions = blocks.flatMap((block) => block.split(/(?<=^---@alias .*)\n/m));
console.log(
  [
    "# Lua {#lua}\n\n[TOC]\n\nThe manual's page `docs/rules-in-lua.md` is the guide. A name that ends in ? may be left out.\n",
    "## What a script is given\n",
    ...definitions.filter(isGlobal).map(sectionOf),
    "## Types\n",
    ...definitions.filter((block) => !isGlobal(block)).map(sectionOf),
  ].join("\n"),
);
