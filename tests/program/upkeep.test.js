import assert from "node:assert/strict";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { keyIn, partCount, run, scratch, serve, trowel } from "../support/program.js";

test("a new owner's link works at once in a running room, ends the old one, and can sign browsers out", async (t) => {
  const server = await serve(t, scratch(t, "room.world"));
  const { cookie } = await server.join({ key: keyIn(server.link), name: "Olive" });
  const link = server.newLink();
  assert.ok(link.startsWith(`${server.url}#key=`));
  assert.equal((await server.join({ key: keyIn(link) })).body.name, "Olive");
  assert.equal((await server.join({ key: keyIn(server.link) })).body.error, "bad-link");
  assert.equal((await server.join({}, cookie)).status, 200);
  server.newLink("--sign-out");
  assert.equal((await server.join({}, cookie)).status, 403);
});

test("a player whom a script has made can be given a link", async (t) => {
  const world = scratch(t, "room.world");
  run([{ op: "join", player: "Ada" }], world);
  const server = await serve(t, world);
  const { body } = await server.join({ key: keyIn(server.newLink("--player", "Ada")) });
  assert.partialDeepStrictEqual(body, { name: "Ada", role: "member" });
  assert.match(trowel(["link", "--world", world, "--player", "Bo"]).stderr, /no player called "Bo"/);
});

test("a backup of a running room is one file that serves with the same players", async (t) => {
  const server = await serve(t, scratch(t, "room.world"));
  const cookie = await server.cookieOf("Ada");
  const copy = scratch(t, "Friday's copy.world");
  assert.equal(trowel(["backup", copy, "--world", server.world]).status, 0);
  assert.deepEqual(readdirSync(dirname(copy)), ["Friday's copy.world"]);
  await server.stop("SIGTERM");
  assert.equal(partCount(copy), partCount(server.world));
  assert.equal((await (await serve(t, copy)).join({}, cookie)).body.name, "Ada");
});

test("a damaged world is neither copied nor given a link", async (t) => {
  const server = await serve(t, scratch(t, "room.world"));
  await server.stop("SIGTERM");
  const whole = readFileSync(server.world);
  for (const damaged of [whole.subarray(0, -100), Buffer.from(whole).fill(0xab, 81_920, 85_000)]) {
    writeFileSync(server.world, damaged);
    for (const words of [["backup", `${server.world}.copy`], ["link"]]) {
      assert.match(trowel([...words, "--world", server.world]).stderr, /damaged/);
    }
    assert.ok(readFileSync(server.world).equals(damaged) && !existsSync(`${server.world}.copy`));
  }
});

test("a backup that is put over a killed world is not mixed with that one's log", async (t) => {
  const server = await serve(t, scratch(t, "room.world"));
  const copy = scratch(t, "copy.world");
  trowel(["backup", copy, "--world", server.world]);
  await server.cookieOf("Ada");
  await server.stop("SIGKILL");
  copyFileSync(copy, server.world);
  assert.match(
    trowel(["run", "--world", server.world]).stderr,
    /room.world-wal belongs to a file that was here before/,
  );
  assert.ok(readFileSync(server.world).equals(readFileSync(copy)));
});

test("a backup replaces nothing, and neither it nor a link makes a world", (t) => {
  const world = scratch(t, "room.world");
  const copy = join(dirname(world), "copy.world");
  for (const words of [["backup", copy], ["link"]]) {
    assert.match(trowel([...words, "--world", world]).stderr, /there is no such file/);
  }
  assert.ok(!existsSync(world) && !existsSync(copy));
  run([], world);
  writeFileSync(copy, "Dear diary");
  for (const destination of [copy, world]) {
    assert.match(trowel(["backup", destination, "--world", world]).stderr, /exists already/);
  }
  assert.match(trowel(["backup", join(copy, "deeper"), "--world", world]).stderr, /no folder/);
  assert.match(trowel(["backup", `${copy}2`, "--world", copy]).stderr, /not a Trowel world/);
  assert.equal(readFileSync(copy, "utf8"), "Dear diary");
  assert.deepEqual(readdirSync(dirname(world)).sort(), ["copy.world", "room.world"]);
});
