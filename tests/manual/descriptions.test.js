// The manual's tables and the generated types say what the core's descriptions do.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../support/program.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const run = (program, words, input) => execFileSync(program, words, { cwd: root, input, encoding: "utf8" });
const json = run(join(root, "build/bin/trowel_schema"), []);
const schema = JSON.parse(json);

const codeIn = (text) => [...text.matchAll(/`([^`]+)`/g)].map(([, word]) => word);
const numbersIn = (text) =>
  [...text.matchAll(/-?\d(?:\d|,\d{3})*(?:\.\d+)?/g)].map(([n]) => Number(n.replaceAll(",", "")));

/** The cells of each row of the tables with this first heading, by each name in the row's first cell. */
function rowsOf(page, heading) {
  const tables = read(page)
    .match(/(^\|.*\n)+/gm)
    .filter((table) => table.startsWith(`| ${heading} |`));
  const rows = tables.flatMap((table) => table.trim().split("\n").slice(2)).map((row) => row.split("|").slice(1, -1));
  return new Map(rows.flatMap((cells) => codeIn(cells[0]).map((name) => [name, cells.slice(1)])));
}

/** Checks a row that has a meaning, and then a default. */
function checkValues(name, [meaning, usual], { range, choices }, wanted) {
  for (const end of range?.filter((number) => number !== 0) ?? []) {
    assert.ok(numbersIn(meaning).includes(end), `${name} goes to ${end}`);
  }
  for (const choice of name === "material" ? [] : (choices ?? [])) {
    assert.ok(codeIn(meaning.replaceAll('"', "")).includes(choice), `${name} may be ${choice}`);
  }
  if (typeof wanted === "number") {
    // A default that is out of the range means no limit, which the manual says in words.
    const isUnlimited = range !== undefined && wanted > range[1];
    assert.ok(isUnlimited || numbersIn(usual).includes(wanted), `${name} is ${wanted} by default`);
  } else if (typeof wanted === "boolean" || typeof wanted === "string") {
    assert.ok(usual.includes(String(wanted)), `${name} is ${wanted} by default`);
  }
}

test("the generated types are up to date", () => {
  const path = "bindings/js/src/generated.ts";
  const fresh = run(
    "npx",
    ["biome", "format", `--stdin-file-path=${path}`],
    run("node", ["scripts/generate.ts"], json),
  );
  assert.ok(fresh === read(path), "run ./dev generate");
  assert.ok(run("node", ["scripts/generate-lua.ts"], json) === read("bindings/lua/trowel.d.lua"), "run ./dev generate");
});

test("the manual has each operation, with its fields and those of its answer", () => {
  const rows = rowsOf("docs/scripts.md", "Operation");
  assert.deepEqual([...rows.keys()].sort(), Object.keys(schema.operations).sort());
  for (const [name, { fields, answer }] of Object.entries(schema.operations)) {
    const [, listed, answered] = rows.get(name);
    const inherited = listed.includes("a part's fields") ? Object.keys(schema.part.fields) : [];
    assert.deepEqual([...new Set([...codeIn(listed), ...inherited])].sort(), Object.keys(fields).sort(), name);
    for (const field of codeIn(listed).filter((each) => fields[each].required)) {
      assert.ok(!listed.includes(`_\`${field}\`_`), `${name} needs ${field}`);
    }
    for (const [, field] of answer.matchAll(/(\w+)\??:/g)) {
      assert.ok(codeIn(answered).includes(field), `${name} answers ${field}`);
    }
  }
});

test("the manual has each field of a part, with its range and its default", () => {
  const rows = rowsOf("docs/scripts.md", "Field of a part");
  assert.deepEqual([...rows.keys()].sort(), Object.keys(schema.part.fields).sort());
  for (const [name, field] of Object.entries(schema.part.fields)) {
    checkValues(name, rows.get(name), field, schema.part.defaults[name]);
  }
});

test("the manual has each key of a game file, with its range and its default", () => {
  const rows = rowsOf("docs/making-a-game.md", "Key");
  // The keys of a piece have a table of their own, and its name is that of its table.
  const keys = [...Object.entries(schema.game), ...Object.entries(schema.piece).filter(([name]) => name !== "name")];
  for (const [path, key] of keys.filter(([name]) => name !== "pieces")) {
    const name = path.replace("pieces.NAME.", "");
    const row = rows.get(name) ?? rows.get(`[${name}]`);
    assert.ok(row, `${name} has no row`);
    checkValues(name, row, key, key.default);
  }
});
