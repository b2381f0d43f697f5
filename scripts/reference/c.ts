// Prints the reference of the C library as Markdown, from trowel.h.

import { type Declaration, readHeader } from "../c-header.ts";

function nameOf(declaration: Declaration): string {
  if (declaration.kind === "enum") {
    return `${declaration.constants[0]?.name}${declaration.constants.length > 1 ? ", …" : ""}`;
  }
  return "name" in declaration ? declaration.name : declaration.variable.name;
}

const lines = [
  "# C {#c}",
  "",
  "[TOC]",
  "",
  "Everything here is declared in `trowel.h`. The manual's page `docs/c.md` has the conventions.",
  "",
];
let lastSection = "";
for (const declaration of readHeader()) {
  const { section, doc, text } = declaration;
  if (section !== lastSection) {
    const [heading = "", ...introduction] = section.split("----");
    const [title, ...more] = heading.trim().split(". ");
    lines.push(`## ${title}`, "", [...more, ...introduction].join(" ").trim(), "");
    lastSection = section;
  }
  // A declaration that is wrapped was indented for the macro before it.
  const code = declaration.kind === "function" ? text.replaceAll(`\n${" ".repeat("TROWEL_API ".length)}`, "\n") : text;
  lines.push(`### ${nameOf(declaration)}`, "", doc, "", "```c", code, "```", "");
}
console.log(lines.join("\n"));
