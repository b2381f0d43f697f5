import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, globSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "../support/browser.js";
import { playExample } from "../support/example-page.js";
import { root, scratch } from "../support/program.js";

const project = scratch({ after }, "my game");
const inProject = (command, ...words) =>
  execFileSync(command, words, { cwd: project, encoding: "utf8", timeout: 300_000 });

cpSync(join(root, "examples/three"), project, { recursive: true });
const [tarball] = globSync(join(root, "build/packages/trowel-*.tgz"));
inProject("npm", "install", "--no-audit", "--no-fund", tarball, "@types/three@0.188.0");
const vite = await import(createRequire(join(project, "main.ts")).resolve("vite"));
const browser = await launch();
after(() => browser.close());

test("it runs in Node, which ends once the room is disposed of", () => {
  writeFileSync(
    join(project, "bot.js"),
    `import { createClient, createRoom } from "trowel";
    const [room, client] = [await createRoom(), await createClient()];
    await client.join(room, "ann");
    console.log((await client.commands.placePart({ position: [0, 1, 0] })).id);
    room.dispose();`,
  );
  assert.equal(inProject(process.execPath, "bot.js"), "1\n");
});

test("its types hold under strict TypeScript, and catch a mistake", () => {
  const check = (file) =>
    inProject(
      join(root, "node_modules/.bin/tsc"),
      "--noEmit",
      "--strict",
      "--target",
      "es2023",
      "--module",
      "nodenext",
      file,
    );
  check("main.ts");
  writeFileSync(
    join(project, "wrong.ts"),
    'import { createRoom } from "trowel"; (await createRoom()).commands.place({ cell: [0, 0, 0] });',
  );
  assert.throws(
    () => check("wrong.ts"),
    ({ stdout }) => /'piece' is missing/.test(stdout),
  );
});

test("the example plays under Vite's development server", async (t) => {
  const server = await vite.createServer({ root: project, server: { host: "127.0.0.1", port: 0 }, logLevel: "error" });
  await server.listen();
  await t.test("in Chromium", (inner) => playExample(inner, browser, server.resolvedUrls.local[0]));
  await server.close();
});

test("the example plays once Vite has built it", async (t) => {
  await vite.build({ root: project, logLevel: "error" });
  const server = await vite.preview({ root: project, preview: { host: "127.0.0.1", port: 0 } });
  await t.test("in Chromium", (inner) => playExample(inner, browser, server.resolvedUrls.local[0]));
  await server.close();
});
