// The zip for Windows, under Wine, in a folder with accents.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, globSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { launch, Tab } from "../support/browser.js";
import { answersIn, linesOf, partCount, root, Server, scratch, shared } from "../support/program.js";

const folder = scratch({ after }, "château 城");
mkdirSync(folder);
execFileSync("cmake", ["-E", "tar", "xf", ...globSync(join(root, "build/packages/*.zip"))], { cwd: folder });
const program = join(folder, readdirSync(folder)[0], "bin/trowel.exe");
const browser = await launch();
after(() => browser.close());

const trowel = (words, input = "") =>
  spawnSync("wine", [program, ...words], { cwd: folder, input, encoding: "utf8", timeout: 120_000 });

async function serve(t, ...words) {
  const child = spawn("wine", [program, "serve", "--port", "0", ...words], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const stop = async (signal) => {
    child.kill(signal);
    return (await exit)[0];
  };
  t.after(() => stop("SIGKILL"));
  for await (const line of createInterface({ input: child.stdout })) {
    const [link] = /http:\S+/.exec(line) ?? [];
    if (link !== undefined) {
      return new Server({ stop }, null, link);
    }
  }
  assert.fail("the server printed no link");
}

async function statusAt(t, link) {
  const tab = await Tab.blank(t, browser);
  await tab.comeIn(link, "Zoë");
  return tab.status();
}

// Wine sets LOCALAPPDATA itself, to a folder of the prefix that ./dev has made for the tests.
const dataFolder = join(process.env.WINEPREFIX, "drive_c/users", userInfo().username, "AppData/Local/trowel");

for (const game of ["sandbox", "fort"]) {
  test(`trowel.exe serves ${game} to a browser, from the user's data folder`, async (t) => {
    rmSync(dataFolder, { recursive: true, force: true });
    assert.match(await statusAt(t, (await serve(t, game)).link), new RegExp(game, "i"));
    assert.ok(existsSync(join(dataFolder, `${game}.world`)));
  });
}

test("a world has one holder, and keeps each answered edit through ten kills", async (t) => {
  const world = ["--world", "été 夏.world"];
  const key = trowel(["key", ...world]).stdout.trim();
  const before = partCount(join(folder, world[1]));
  for (let round = 0; round < 10; ++round) {
    const server = Object.assign(await serve(t, ...world), { key });
    assert.match(trowel(["run", ...world]).stderr, /été 夏\.world.*(another|in use)/is);
    const answers = await server.run(
      Array.from({ length: 100 }, (_, x) => ({ op: "place_part", position: [3 * x, 1, 500 + 3 * round] })),
    );
    assert.ok(answers.every(({ ok }) => ok));
    assert.equal(trowel(["backup", `copie ${round} é.world`, ...world]).status, 0);
    await server.stop("SIGKILL");
  }
  assert.equal(partCount(join(folder, world[1])), before + 1000);
  assert.equal(partCount(join(folder, "copie 9 é.world")), before + 1000);
});

test("Ctrl+C stops the server cleanly", async (t) => {
  const server = await serve(t, "--world", "stopped.world");
  assert.equal(await server.stop("SIGINT"), 0);
  assert.ok(!existsSync(join(folder, "stopped.world-wal")));
});

test("one process serves many worlds", async (t) => {
  const server = await serve(t, "--worlds", "mondes é", "--max-player-worlds", "1");
  const { cookie } = await server.ask("POST", "lobby");
  const { body } = await server.ask("POST", "lobby", { body: { name: "first" }, cookie });
  assert.ok(body.started, body.line);
  assert.match(await statusAt(t, new URL(body.started[0].link, server.url).href), /sandbox/i);
});

test("names keep their accents through a Roblox file", () => {
  const placing = linesOf([
    { op: "place_part", position: [0, 1, 900], name: "Tür 🚪" },
    { op: "export", path: "modèle.rbxmx" },
  ]);
  assert.equal(trowel(["run"], placing).status, 0);
  const reading = linesOf([
    { op: "import", path: "modèle.rbxmx" },
    { op: "get", id: 1 },
  ]);
  assert.equal(answersIn(trowel(["run"], reading).stdout)[1].object.name, "Tür 🚪");
});

test("what Windows cannot name is refused by its cause", async (t) => {
  assert.match(trowel(["run", "--world", "\\\\share\\a.world"]).stderr, /two backslashes/);
  assert.match(trowel(["restore", "stopped.world", "--worlds", "mondes é", "--name", "con"]).stderr, /name/);
  const server = await serve(t, "--world", "stopped.world");
  assert.equal((await fetch(`${server.url}%FF.json`)).status, 404);
});

const kit = shared("kits/prototype-bits");
test("a kit of models becomes a game", kit, () => {
  cpSync(kit.path, join(folder, "modèles"), { recursive: true });
  for (const words of [
    ["kit", "modèles", "--game", "jeu é"],
    ["check", "jeu é"],
  ]) {
    const { status, stdout, stderr } = trowel(words);
    assert.equal(status, 0, stdout + stderr);
  }
});
