import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { statusOf, upgrade } from "../support/http.js";
import { keyIn, run, scratch, serve } from "../support/program.js";

const socketStatus = (server, cookie) => statusOf(server, "/room", { ...upgrade, cookie });

async function ownedRoom(t, options) {
  const server = await serve(t, scratch(t, "room.world"), options);
  const owner = await server.join({ key: keyIn(server.link), name: "Olive" });
  const invite = async () => keyIn((await server.ask("POST", "invite", { cookie: owner.cookie })).body.link);
  return { server, owner: { cookie: owner.cookie }, invite };
}

test("nobody joins without a link, or with one that is cut short", async (t) => {
  const server = await serve(t, scratch(t, "room.world"));
  const key = keyIn(server.link);
  assert.partialDeepStrictEqual(await server.join({ name: "Eve" }), { status: 403, body: { error: "no-link" } });
  assert.equal((await server.join({ key: key.slice(0, -1), name: "Eve" })).body.error, "bad-link");
  assert.equal(await socketStatus(server, ""), 403);
  assert.equal((await server.ask("POST", "invite")).status, 403);
  for (const body of [[], { key: 7 }, { key, name: null }]) {
    assert.equal((await server.join(body)).body.error, "bad-request");
  }
});

test("the owner's link asks for a name once, and then signs any browser in as that owner", async (t) => {
  const server = await serve(t, scratch(t, "room.world"));
  const key = keyIn(server.link);
  assert.partialDeepStrictEqual(await server.join({ key }), { body: { name: null, role: "owner" }, header: null });
  const first = await server.join({ key, name: "  Olive   Oak " });
  assert.match(first.header, /^trowel-\w+=\w{64}; Max-Age=\d+; HttpOnly; SameSite=Strict$/);
  const second = await server.join({ key, name: "Other" });
  for (const { body, cookie } of [first, second]) {
    assert.partialDeepStrictEqual(body, { name: "Olive Oak", role: "owner" });
    assert.equal(await socketStatus(server, cookie), 101);
  }
  // A link is no cookie, and a cookie no link.
  assert.equal(await socketStatus(server, `${first.cookie.split("=")[0]}=${key}`), 403);
  assert.equal((await server.join({ key: first.cookie.split("=")[1] })).status, 403);
});

test("an invite makes members until it is renewed, and only an owner makes one", async (t) => {
  const { server, invite } = await ownedRoom(t);
  const first = await invite();
  const ada = await server.join({ key: first, name: "Ada" });
  assert.equal(ada.body.role, "member");
  assert.equal((await server.ask("POST", "invite", { cookie: ada.cookie })).body.error, "not-owner");
  const second = await invite();
  assert.equal((await server.join({ key: first, name: "Bo" })).body.error, "bad-link");
  assert.equal((await server.join({ key: second, name: "Bo" })).status, 200);
  assert.equal((await server.join({ key: first }, ada.cookie)).body.name, "Ada");
});

test("a name is one player's, however it is spelt or raced for, and is fit to show", async (t) => {
  const { server, invite } = await ownedRoom(t);
  const key = await invite();
  const errorFor = async (name) => (await server.join({ key, name })).body.error;
  for (const name of ["olive", "O live", "Oli\u200dve"]) {
    assert.equal(await errorFor(name), "name-taken", name);
  }
  for (const name of ["", "  ", "a\nb", "\u001b[2J", "a\u0000", "\u202eevilO", "\u3164", "x".repeat(33)]) {
    assert.equal(await errorFor(name), "bad-name", name);
  }
  for (const name of ["Zoë", "李雷", "'); DROP TABLE keys;--", 'a" has joined as owner', "👩‍🚀".repeat(8)]) {
    assert.equal((await server.join({ key, name })).body.name, name);
  }
  const race = await Promise.all(Array.from({ length: 10 }, () => errorFor("Ada")));
  assert.equal(race.filter((error) => error === undefined).length, 1);
  await server.stop("SIGTERM");
  assert.ok(server.output().includes('trowel: "a\\" has joined as owner" has joined as member\n'));
});

test("names that differ only in case, or in how an accent is written, are one name", async (t) => {
  const { server, invite } = await ownedRoom(t);
  const key = await invite();
  assert.equal((await server.join({ key, name: "Émile" })).status, 200);
  for (const name of ["E\u0301mile", "émile", "Ｏlive"]) {
    assert.equal((await server.join({ key, name })).body.error, "name-taken", name);
  }
});

test("players are the same after a restart, and no secret is kept or logged but the first link", async (t) => {
  const { server, owner, invite } = await ownedRoom(t);
  const key = await invite();
  const ada = await server.join({ key, name: "Ada" });
  await server.stop("SIGKILL");
  const folder = dirname(server.world);
  const files = readdirSync(folder).map((name) => readFileSync(join(folder, name)));
  const again = await serve(t, server.world);
  assert.equal((await again.join({}, ada.cookie)).body.name, "Ada");
  assert.equal((await again.join({ key: keyIn(server.link) })).body.name, "Olive");
  assert.equal((await again.join({ key, name: "Bo" })).body.role, "member");
  await again.stop("SIGTERM");

  const logs = server.output() + again.output();
  assert.deepEqual(logs.match(/\w{64}/g), [keyIn(server.link)]);
  for (const secret of [keyIn(server.link), key, ...[owner, ada].map(({ cookie }) => cookie.split("=")[1])]) {
    assert.ok(files.every((bytes) => !bytes.includes(secret) && !bytes.includes(secret, "hex")));
  }
});

test("until an owner has come in, each start prints a link, and the first to be used ends the others", async (t) => {
  const first = await serve(t, scratch(t, "room.world"));
  await first.stop("SIGTERM");
  const second = await serve(t, first.world);
  assert.equal((await second.join({ key: keyIn(first.link), name: "Olive" })).body.role, "owner");
  assert.equal((await second.join({ key: keyIn(second.link), name: "Eve" })).body.error, "bad-link");
});

test("that holds too in a world that has an owner already", async (t) => {
  const world = scratch(t, "room.world");
  run([{ op: "join", player: "Olive", role: "owner" }], world);
  const first = await serve(t, world);
  await first.stop("SIGTERM");
  const second = await serve(t, world);
  assert.equal((await second.join({ key: keyIn(second.link) })).body.name, "Olive");
  assert.equal((await second.join({ key: keyIn(first.link) })).body.error, "bad-link");
});

test("--public lets visitors in, for as long as it is given, and an invite makes one a member", async (t) => {
  const { server, invite } = await ownedRoom(t, { words: ["--public"] });
  const [vic, val] = [await server.join({ name: "Vic" }), await server.join({ name: "Val" })];
  assert.equal(vic.body.role, "visitor");
  assert.equal(await socketStatus(server, vic.cookie), 101);
  assert.partialDeepStrictEqual((await server.join({ key: await invite() }, val.cookie)).body, {
    name: "Val",
    role: "member",
  });
  await server.stop("SIGTERM");
  const closed = await serve(t, server.world);
  assert.deepEqual([await socketStatus(closed, vic.cookie), await socketStatus(closed, val.cookie)], [403, 101]);
});

test("a crowd of new visitors is slowed, and members are not", async (t) => {
  const { server, invite } = await ownedRoom(t, { words: ["--public"] });
  const answers = await Promise.all(Array.from({ length: 200 }, (_, index) => server.join({ name: `Guest ${index}` })));
  assert.deepEqual(new Set(answers.map(({ status }) => status)), new Set([200, 429]));
  assert.equal((await server.join({ key: await invite(), name: "Ada" })).status, 200);
});

test("an invite undoes neither a demotion nor a removal", async (t) => {
  const { server, invite } = await ownedRoom(t);
  const key = await invite();
  const [ada, bo] = [await server.join({ key, name: "Ada" }), await server.join({ key, name: "Bo" })];
  await server.stop("SIGTERM");
  const changes = [
    { op: "set_role", as: "Olive", player: "Ada", role: "visitor" },
    { op: "remove_player", as: "Olive", player: "Bo" },
  ];
  assert.deepEqual(run(changes, server.world), [{ ok: true }, { ok: true }]);
  const again = await serve(t, server.world);
  assert.equal((await again.join({ key }, ada.cookie)).body.role, "visitor");
  assert.equal((await again.join({ key }, bo.cookie)).body.error, "removed");
  assert.equal(await socketStatus(again, bo.cookie), 403);
});
