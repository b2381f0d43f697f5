import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { functionsDeclaredIn } from "../support/c-library.js";
import { root } from "../support/program.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const pages = (pattern) => globSync(`build/docs/${pattern}`, { cwd: root }).map(read).join();

test("the reference has each function of C, and each type of Lua that it links to", () => {
  const [c, lua] = [pages("c.html"), pages("lua.html")];
  const missing = functionsDeclaredIn(join(root, "bindings/c/include/trowel.h")).filter(
    (name) => !c.includes(`${name}</h`),
  );
  const links = [...lua.matchAll(/href="#(lua_\w+)"/g)].map(([, anchor]) => anchor);
  assert.ok(links.length > 200);
  assert.deepEqual([missing, links.filter((anchor) => !lua.includes(`id="${anchor}"`))], [[], []]);
});

test("the reference has the comments of C++, C# and TypeScript", () => {
  assert.match(pages("classtrowel_1_1*oom.html"), /Nobody hears of a command until the store has it/);
  assert.match(pages("class*rowel_1_1*erver*onnection.html"), /Gives the replica what has arrived/);
  assert.match(pages("typescript/classes/*.Palette.html"), /A click\s+takes\s+one\s+in\s+hand/);
});
