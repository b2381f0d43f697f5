import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { keyIn, linesOf, partCount, program, root, run, scratch, serve, start, trowel } from "../support/program.js";

const placing = { op: "place_part", position: [0, 1, 0] };
const namesBeside = (path) => fs.readdirSync(dirname(path)).sort();
const modeOf = (path) => fs.statSync(path).mode & 0o777;

/** A running `trowel run` that has had three parts answered. */
async function holdWithThreeParts(t, world) {
  const process = start(t, ["run", "--world", world]);
  const lines = process.lines[Symbol.asyncIterator]();
  const ask = async (operation) => {
    process.stdin.write(linesOf([operation]));
    return JSON.parse((await lines.next()).value);
  };
  for (let part = 0; part < 3; part++) {
    assert.ok((await ask(placing)).ok);
  }
  return { ...process, ask };
}

async function until(condition) {
  for (const end = Date.now() + 60_000; !(await condition()); await setTimeout(2)) {
    assert.ok(Date.now() < end, "it never came true");
  }
}

/** Permissions do not bind root, so under root the program runs as nobody. */
const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
const asUser = (words) => spawnSync(program, words, { ...user, input: "", encoding: "utf8", env: {} });
const needsUser = { skip: asUser(["--version"]).status === 0 ? false : "only root can run the program where it is" };

const states = {
  closed: (_, world) => run([placing, placing, placing], world),
  held: holdWithThreeParts,
  killed: async (t, world) => (await holdWithThreeParts(t, world)).stop("SIGKILL"),
  "killed and without its -shm": async (t, world) => {
    await states.killed(t, world);
    fs.rmSync(`${world}-shm`);
  },
};

for (const [state, prepare] of Object.entries(states)) {
  for (const [what, fileMode, folderMode] of [
    ["file", 0o444, 0o777],
    ["folder", 0o666, 0o555],
    ["file and folder", 0o444, 0o555],
  ]) {
    test(`a world that is ${state} is read from a read-only ${what}, and nothing is left`, needsUser, async (t) => {
      const world = scratch(t, "room.world");
      const copy = scratch(t, "copy.world");
      const script = join(dirname(copy), "copy.jsonl");
      await prepare(t, world);
      const before = [namesBeside(world), fs.readFileSync(world)];
      fs.chmodSync(dirname(copy), 0o777);
      fs.chmodSync(world, fileMode);
      fs.chmodSync(dirname(world), folderMode);
      const results = [
        ["info", world],
        ["backup", copy, "--world", world],
        ["export", script, "--world", world],
      ].map(asUser);
      const holding = asUser(["run", "--world", world]);
      fs.chmodSync(dirname(world), 0o700);
      assert.deepEqual(
        results.map(({ stderr }) => stderr),
        ["", "", ""],
      );
      assert.match(results[0].stdout, /of 3 objects/);
      assert.match(results[2].stdout, /Exported 3 objects/);
      assert.equal(partCount(copy), 3);
      if (fileMode === 0o444 || state === "closed") {
        assert.match(holding.stderr, state === "held" ? /another process/ : /is read-only/);
      }
      assert.deepEqual([namesBeside(world), fs.readFileSync(world)], before);
    });
  }
}

test("a backup has its world's permissions, and an export keeps those of the file that it replaces", (t) => {
  const world = scratch(t, "room.world");
  const beside = (name) => join(dirname(world), name);
  run([placing], world);
  fs.writeFileSync(beside("copy.jsonl"), "");
  for (const mode of [0o600, 0o640, 0o664]) {
    fs.chmodSync(world, mode);
    fs.chmodSync(beside("copy.jsonl"), mode);
    assert.equal(trowel(["backup", beside(`${mode}.world`), "--world", world]).status, 0);
    assert.equal(trowel(["export", beside("copy.jsonl"), "--world", world]).status, 0);
    assert.deepEqual([`${mode}.world`, "copy.jsonl"].map(beside).map(modeOf), [mode, mode]);
  }
});

test("what a killed backup or export leaves goes with the next, and what a live one has stays", async (t) => {
  const world = scratch(t, "big.world");
  run([placing, { op: "repeat", id: 1, count: 40_000, offset: [2, 0, 0] }], world);
  for (const [command, name] of [
    ["backup", "copy.world"],
    ["export", "copy.rbxmx"],
  ]) {
    const copy = scratch(t, name);
    const partial = join(dirname(copy), ".trowel-partial-0", "content");
    const exportOne = () => trowel(["export", join(dirname(copy), "one.rbxm"), "--world", world, "--ids", "1"]);
    let writer = null;
    await until(async () => {
      await writer?.stop("SIGKILL");
      fs.rmSync(copy, { force: true });
      writer = start(t, [command, copy, "--world", world]);
      await until(() => fs.existsSync(partial) || fs.existsSync(copy));
      spawnSync("/bin/sh", ["-c", `kill -STOP ${writer.id}`]);
      await setTimeout(100);
      return fs.existsSync(partial);
    });
    assert.equal(exportOne().status, 0);
    await writer.stop("SIGKILL");
    assert.ok(fs.existsSync(partial));
    assert.equal(modeOf(dirname(partial)), 0o700);
    assert.equal(exportOne().status, 0);
    assert.deepEqual(namesBeside(copy), ["one.rbxm"]);
  }
});

test("a script that names its own world's file does not loosen its hold on it", async (t) => {
  const world = scratch(t, "room.rbxm");
  const holder = await holdWithThreeParts(t, world);
  for (const op of ["import", "export"]) {
    assert.match((await holder.ask({ op, path: world })).detail, /world/);
  }
  assert.match(trowel(["run", "--world", world]).stderr, /another process has it open/);
  assert.match(trowel(["info", world]).stdout, /of 3 objects/);
  assert.ok((await holder.ask(placing)).ok);
  await holder.stop("SIGKILL");
  assert.equal(partCount(world), 4);
});

test("a world can be held while another process is reading it, but only once", async (t) => {
  const world = scratch(t, "room.world");
  run([placing], world);
  const reader = new DatabaseSync(world, { readOnly: true });
  t.after(() => reader.close());
  reader.exec("BEGIN; SELECT * FROM part_chunks");
  await holdWithThreeParts(t, world);
  assert.match(trowel(["run", "--world", world]).stderr, /another process has it open/);
  assert.match(trowel(["info", world]).stdout, /of 4 objects/);
});

test("an idle server notices that its world is renamed, gets all into it, and says so at exit", async (t) => {
  const server = await serve(t, scratch(t, "room.world"));
  const cookie = await server.cookieOf("Ada");
  const invite = keyIn(server.newLink("--invite"));
  const renamed = join(dirname(server.world), "renamed.world");
  fs.renameSync(server.world, renamed);
  await until(async () => (await fetch(`${server.url}healthz`)).status === 503);
  assert.equal((await server.join({ key: invite, name: "Bo" })).cookie, undefined);
  assert.match(trowel(["link", "--world", renamed]).stderr, /under another name/);
  const asKilled = scratch(t, "killed.world");
  fs.copyFileSync(renamed, asKilled);
  assert.equal(await server.stop("SIGTERM"), 1);
  assert.match(server.output(), /stopped; the world's file has been renamed; all that was saved is in renamed.world/);
  assert.deepEqual(namesBeside(renamed), [basename(renamed)]);
  assert.equal((await (await serve(t, asKilled)).join({}, cookie)).body.name, "Ada");
});

test("a script whose world's folder is deleted is answered not-saved, and fails", async (t) => {
  const world = scratch(t, "room.world");
  const holder = await holdWithThreeParts(t, world);
  fs.rmSync(dirname(world), { recursive: true });
  assert.equal((await holder.ask(placing)).refusal, "not-saved");
  holder.stdin.end();
  assert.equal(await holder.stop(0), 1);
});

test("a killed world whose log has only links in it opens, and a link is not saved into another's log", async (t) => {
  const world = scratch(t, "room.world");
  const copy = scratch(t, "copy.world");
  run([placing], world);
  trowel(["backup", copy, "--world", world]);
  const server = await serve(t, world);
  const invite = keyIn(server.newLink("--invite"));
  await server.stop("SIGKILL");
  fs.copyFileSync(`${world}-wal`, `${copy}-wal`);
  assert.match(trowel(["link", "--world", copy]).stderr, /belongs to a file that was here before/);
  assert.equal((await (await serve(t, world)).join({ key: invite, name: "Bo" })).body.name, "Bo");
});

test("a server outlives the reader of its log", async (t) => {
  const child = spawn(program, ["serve", "--port", "0", "--world", scratch(t, "room.world")], { env: {} });
  t.after(() => child.kill("SIGKILL"));
  let link = "";
  for await (const line of createInterface({ input: child.stdout })) {
    link = line.match(/^Build at (\S+)/)?.[1];
    if (link) {
      break;
    }
  }
  child.stdout.destroy();
  child.stderr.destroy();
  await once(child.stderr, "close");
  const body = JSON.stringify({ key: keyIn(link), name: "Olive" });
  assert.equal((await fetch(`${link.split("#")[0]}join`, { method: "POST", body })).status, 200);
  child.kill("SIGTERM");
  assert.deepEqual(await once(child, "exit"), [0, null]);
});

test("a link that could not be printed is a failure", (t) => {
  const world = scratch(t, "room.world");
  run([], world);
  const full = fs.openSync("/dev/full", "w");
  t.after(() => fs.closeSync(full));
  const { status, stderr } = spawnSync(program, ["link", "--world", world], { stdio: ["ignore", full, "pipe"] });
  assert.equal(status, 1);
  assert.match(`${stderr}`, /cannot write to standard output/);
});

test("info names the game that a world remembers, and export warns of another", (t) => {
  const kept = join(root, "tests", "worlds");
  const world = join(kept, "format-6.world");
  const script = scratch(t, "copy.jsonl");
  assert.match(trowel(["info", world]).stdout, /Game +Kept\n/);
  assert.doesNotMatch(trowel(["info", join(kept, "format-5.world")]).stdout, /Game/);
  assert.equal(trowel(["export", script, kept, "--world", world]).stderr, "");
  assert.match(trowel(["export", script, "--world", world]).stderr, /last saved in the game "Kept", not "Sandbox"/);
});
