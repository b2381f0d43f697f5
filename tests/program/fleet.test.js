import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import {
  assertHoldsAllAnswered,
  awaitProgress,
  Builder,
  backUp,
  eventually,
  keyFor,
  plainGame,
  serveWorlds,
} from "../support/hosts.js";
import { statusOf, upgrade } from "../support/http.js";
import { Link, Postgres, password, urlOf } from "../support/postgres.js";
import { keyIn, root, scratch, trowel } from "../support/program.js";

const block = (x) => ({ op: "place_part", position: [x, 1, 0] });

/** Two processes, of which the first holds the world `w`, and reaches the database through `link`. */
async function fleetOfTwo(t, game = plainGame(t)) {
  const database = await Postgres.create(t);
  const link = await Link.create(t, database.port);
  const key = keyFor(database.url);
  const [first, second] = await Promise.all(
    [urlOf(link.port), database.url].map((url) => serveWorlds(t, url, { game, key })),
  );
  t.after(() => assert.ok(!(first.output() + second.output()).includes(password)));
  const ownerLink = await second.make("w");
  await first.partCount("w");
  return { database, link, first, second, ownerLink };
}

async function buildersAt(t, ...pickers) {
  const builders = await Promise.all(pickers.map((pick, index) => Builder.join(t, "w", `Bot ${index}`, pick)));
  builders.map((builder) => builder.build());
  await awaitProgress(builders);
  return builders;
}

async function finish(t, database, builders) {
  await awaitProgress(builders);
  await Promise.all(builders.map((builder) => builder.rest()));
  assertHoldsAllAnswered(t, database.url, "w", builders);
}

/** Every row of every table, but for the stamp, which is the file's own. */
function rowsOf(path) {
  const file = new DatabaseSync(path, { readOnly: true });
  const rowsIn = (table) => {
    const query = file.prepare(`SELECT * FROM ${table}`);
    query.setReadBigInts(true);
    return query.all();
  };
  const tables = file.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'stamp'").all();
  const rows = Object.fromEntries(tables.map(({ name }) => [name, rowsIn(name)]));
  file.close();
  return rows;
}

function workingCopyOf(host) {
  const files = readdirSync(host.temporary, { recursive: true });
  return join(host.temporary, files.find((name) => name.endsWith("world-wal")).slice(0, -4));
}

test("any process takes any request, and passes it on to the holder", async (t) => {
  const { database, first, second, ownerLink } = await fleetOfTwo(t);
  const { cookie } = await second.join("w", { key: keyIn(ownerLink), name: "Ann" });
  const builders = await buildersAt(
    t,
    () => first,
    () => second,
  );
  await finish(t, database, builders);
  await eventually(() =>
    builders.every(({ client }) => client.world.counts().parts === builders[0].sent + builders[1].sent),
  );

  const lines = Array.from({ length: 9000 }, (_, index) => ({ ...block(5 * index), name: "x".repeat(60) }));
  const headers = { "idempotency-key": "once" };
  assert.deepEqual(await second.run("w", lines, { headers }), await first.run("w", lines, { headers }));
  const exported = await second.ask("POST", "w/w/export", { body: '{"format":"rbxmx"}', headers: { cookie } });
  assert.equal(exported.body.split('class="Part"').length - 1, await first.partCount("w"));
  assert.equal((await second.ask("POST", "w/w/join", { body: Buffer.alloc(1 << 22) })).status, 413);
  assert.deepEqual([await first.metric("trowel_open_worlds"), await second.metric("trowel_open_worlds")], [1, 0]);

  assert.equal((await second.ask("DELETE", "worlds/w")).status, 200);
  await eventually(() => builders.every(({ client }) => !client.state().isLive));
  assert.equal(await database.sql("SELECT (SELECT count(*) FROM trowel_log) + count(*) FROM trowel_snapshots"), "0");
});

test("processes that ask for closed worlds at once agree on one holder for each", async (t) => {
  const { first, second } = await fleetOfTwo(t);
  const worlds = Array.from({ length: 20 }, (_, index) => `race-${index}`);
  for (const world of worlds) {
    await first.make(world);
    await Promise.all([first, second, first, second].map((host, index) => host.run(world, [block(5 * index)])));
    assert.equal(await second.partCount(world), 4);
  }
  assert.equal(
    (await first.metric("trowel_opened_worlds_total")) + (await second.metric("trowel_opened_worlds_total")),
    21,
  );
});

test("SIGTERM hands a world over without waiting for the lease", async (t) => {
  const { database, first, second } = await fleetOfTwo(t);
  const builders = await buildersAt(
    t,
    () => second,
    () => second,
  );
  assert.equal(await first.stop("SIGTERM"), 0);
  assert.equal(await database.sql(`SELECT count(*) FROM trowel_leases WHERE address = '${first.url}'`), "0");
  assert.deepEqual(readdirSync(first.temporary), []);
  await finish(t, database, builders);
});

test("a frozen holder loses its world, and writes nothing when it wakes", async (t) => {
  const { database, first, second } = await fleetOfTwo(t);
  const [forwarded, direct] = await buildersAt(
    t,
    () => second,
    () => first,
  );
  process.kill(first.id, "SIGSTOP");
  await awaitProgress([forwarded]);
  process.kill(first.id, "SIGCONT");
  await finish(t, database, [forwarded, direct]);
  assert.deepEqual([await first.metric("trowel_open_worlds"), await second.metric("trowel_open_worlds")], [0, 1]);
});

test("the epoch alone stops a holder that believes in its lease, for edits and for keys", async (t) => {
  const { database, first, second, ownerLink } = await fleetOfTwo(t);
  const takeFrom = async (holder, other) => {
    await database.sql("UPDATE trowel_worlds SET lease = NULL");
    await other.run("w", [block(0)]);
    assert.equal(await holder.metric("trowel_open_worlds"), 1);
  };
  await takeFrom(first, second);
  await assert.rejects(first.run("w", [block(5)]), /fetch failed/);
  await eventually(async () => (await first.metric("trowel_open_worlds")) === 0);
  await takeFrom(second, first);
  await assert.rejects(second.join("w", { key: keyIn(ownerLink), name: "Ann" }), /fetch failed/);
  assert.equal(await second.partCount("w"), 2);
  assert.equal(rowsOf(backUp(t, database.url, "w")).keys.length, 1);
  await eventually(() => /world w: .*taken by another process/.test(first.output()));
});

test("a commit whose answer is lost is settled, and is never called not saved", async (t) => {
  const { database, link, first } = await fleetOfTwo(t);
  const builders = await buildersAt(t, () => first);
  let [commits, lost] = [0, 0];
  link.losesAnswerTo = (bytes) => bytes.includes("part_chunks") && ++commits % 3 !== 0 && ++lost;
  await eventually(() => lost >= 20);
  await finish(t, database, builders);
  assert.deepEqual([builders[0].connections, await database.sql("SELECT epoch FROM trowel_worlds")], [1, "1"]);
});

test("a holder that is cut off from the database gives its world up, and the receipts settle what was in doubt", async (t) => {
  const { database, link, first, second } = await fleetOfTwo(t);
  const builders = await buildersAt(
    t,
    () => second,
    () => second,
  );
  link.losesAnswerTo = (bytes) => bytes.includes("part_chunks") && setImmediate(() => link.setCut(true));
  await eventually(async () => (await statusOf(first, "/healthz")) === 503);
  await awaitProgress(builders);
  link.losesAnswerTo = () => false;
  link.setCut(false);
  await eventually(async () => (await statusOf(first, "/healthz")) === 200);
  await finish(t, database, builders);
});

test("a commit that the database rejects is not saved, and a restart of the database is only a pause", async (t) => {
  const { database, first } = await fleetOfTwo(t);
  const builder = await Builder.join(t, "w", "Ann", () => first);
  await database.sql("ALTER TABLE trowel_log ADD CONSTRAINT full_disk CHECK (false) NOT VALID");
  assert.equal((await builder.place()).refusal.reason, "not-saved");
  await database.sql("ALTER TABLE trowel_log DROP CONSTRAINT full_disk");
  assert.ok((await builder.place()).ok);

  await database.stop();
  const placed = builder.place();
  await database.start();
  assert.ok((await placed).ok);
  builder.refusals = [];
  assertHoldsAllAnswered(t, database.url, "w", [builder]);
});

test("a standby that has stalled holds edits back, and the tries meanwhile leave no connections behind", async (t) => {
  const { database, first } = await fleetOfTwo(t);
  const builder = await Builder.join(t, "w", "Ann", () => first);
  const requireStandby = async (names) => {
    await database.sql(`ALTER SYSTEM SET synchronous_standby_names = '${names}'`);
    await database.sql("SELECT pg_reload_conf(), pg_sleep(0.2)");
  };
  const waiting = (kind) =>
    database.sql(`SELECT count(*) FROM pg_stat_activity WHERE ${kind} AND query LIKE '%fenced%'`);
  await requireStandby("absent");
  const placed = builder.place();
  await eventually(async () => (await waiting("wait_event = 'SyncRep'")) === "1");
  await database.sql("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
  await eventually(async () => (await waiting("wait_event_type = 'Lock'")) !== "0");
  await eventually(async () => (await waiting("wait_event_type = 'Lock'")) === "0");
  assert.equal(builder.unanswered, 1);
  await requireStandby("");
  assert.ok((await placed).ok);
  assertHoldsAllAnswered(t, database.url, "w", [builder]);
});

test("a request that was admitted before SIGTERM is saved and answered", async (t) => {
  const { first, second } = await fleetOfTwo(t);
  const headers = { authorization: `Bearer ${first.key}`, expect: "100-continue" };
  const sent = request(`${first.url}w/w/run`, { method: "POST", headers });
  await once(sent, "continue");
  const stopped = first.stop("SIGTERM");
  await eventually(() =>
    statusOf(first, "/healthz").then(
      (status) => status === 503,
      () => true,
    ),
  );
  const [response] = await once(sent.end(JSON.stringify(block(0))), "response");
  assert.deepEqual([response.resume().statusCode, await stopped, await second.partCount("w")], [200, 0, 1]);
});

test("a world that is deleted under its builders and made again is served by nobody as it was", async (t) => {
  const { database, first, second } = await fleetOfTwo(t);
  const builder = await Builder.join(t, "w", "Ann", () => second);
  await builder.place();
  // It never answers the closing of its socket, so the holder waits for it.
  const slow = request(`${first.url}w/w/room`, { headers: { ...upgrade, cookie: builder.cookie } }).end();
  const [, socket] = await once(slow, "upgrade");
  t.after(() => socket.on("error", () => {}).destroy());
  assert.equal((await first.ask("DELETE", "worlds/w")).status, 200);
  await first.make("w");
  assert.deepEqual([await second.partCount("w"), await first.partCount("w")], [0, 0]);
  assert.equal(await database.sql("SELECT count(*) FROM trowel_unnamed"), "0");
});

test("a process that cannot write its working copies says so, and leaves the worlds to the others", async (t) => {
  const { first, second } = await fleetOfTwo(t);
  await first.make("closed");
  rmSync(second.temporary, { recursive: true });
  assert.deepEqual([(await second.join("closed", {})).status, await statusOf(second, "/healthz")], [503, 503]);
  await eventually(() => second.output().includes(`cannot write in ${second.temporary}`));
  assert.equal(await first.partCount("closed"), 0);
});

test("a process of another game is kept out of the fleet", async (t) => {
  const { database } = await fleetOfTwo(t);
  const { status, stderr } = trowel(["serve", "--worlds", database.url, "--port", "0"]);
  assert.equal(status, 1);
  assert.match(stderr, /serve the game "Plain", and this one is "Sandbox"/);
});

test("a peer is trusted only by the fleet's secret, both ways", async (t) => {
  const { database, first, second } = await fleetOfTwo(t);
  const heard = [];
  const stranger = createServer((greeting, response) => {
    heard.push(greeting);
    response.end(greeting.headers.authorization.split(".")[1]);
  });
  await once(stranger.listen(0, "127.0.0.1"), "listening");
  t.after(() => stranger.close());
  const moveLease = (from, to) => database.sql(`UPDATE trowel_leases SET address = '${to}' WHERE address = '${from}'`);
  const address = `http://127.0.0.1:${stranger.address().port}/`;
  await moveLease(first.url, address);
  const count = second.partCount("w");
  await eventually(() => heard.length >= 2);
  await moveLease(address, first.url);
  assert.equal(await count, 0);
  assert.ok(heard.every(({ url, rawHeaders }) => url === "/fleet" && !rawHeaders.join().includes(second.key)));

  for (const authorization of ["", "Trowel-Fleet ", "Trowel-Fleet a.b", `Bearer ${first.key}`]) {
    assert.equal(await statusOf(first, "/fleet", { authorization }), 403);
  }
  assert.equal(await statusOf(second, "/fleet", { authorization: heard[0].headers.authorization }), 403);
});

test("the database holds exactly what the working copy does, before and after snapshots trim its log", async (t) => {
  const { database, first, ownerLink } = await fleetOfTwo(t, join(root, "tests/worlds"));
  const assertSame = () => assert.deepEqual(rowsOf(backUp(t, database.url, "w")), rowsOf(workingCopyOf(first)));
  await first.join("w", { key: keyIn(ownerLink), name: "Ann" });
  const scripts = ["worlds/build", "fuzz/script", "fuzz/script"].map((name) => join(root, `tests/${name}.jsonl`));
  for (const [index, body] of scripts.flatMap((path) => readFileSync(path, "utf8").split("\n")).entries()) {
    await first.ask("POST", "w/w/run", { body, headers: { "idempotency-key": `${index}` } });
  }
  const holdStill = async (check) => {
    process.kill(first.id, "SIGSTOP");
    await database.sql("SELECT pg_sleep(0.2)");
    try {
      check();
    } finally {
      process.kill(first.id, "SIGCONT");
    }
  };
  await holdStill(assertSame);

  const trimmedTo = async () => Number(await database.sql("SELECT snapshot_record FROM trowel_worlds"));
  for (let round = 0; round < 2; ++round) {
    for (const before = await trimmedTo(); (await trimmedTo()) === before; ) {
      const lines = Array.from({ length: 2000 }, (_, x) => ({ ...block(5 * x), name: `${Math.random()}` }));
      assert.deepEqual((await first.run("w", lines)).filter(({ ok }) => !ok).slice(0, 1), []);
    }
  }
  await eventually(
    async () => Number(await database.sql("SELECT coalesce(min(record), 1e9) FROM trowel_log")) > (await trimmedTo()),
  );
  assert.equal(await database.sql("SELECT count(DISTINCT snapshot) FROM trowel_snapshots"), "1");
  await holdStill(assertSame);
});

test("a world of each format moves into the database and out again, whole", async (t) => {
  const database = await Postgres.create(t);
  const folder = join(root, "tests/worlds");
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".world"))) {
    const name = file.replace(".world", "");
    const local = scratch(t, "worlds");
    assert.equal(trowel(["restore", join(folder, file), "--worlds", local, "--name", name]).stderr, "");
    const migrated = join(local, file);
    assert.equal(trowel(["restore", migrated, "--worlds", database.url, "--name", name]).stderr, "");
    assert.match(trowel(["restore", migrated, "--worlds", database.url, "--name", name]).stderr, /replaces nothing/);
    assert.deepEqual(rowsOf(backUp(t, database.url, name)), rowsOf(migrated));
  }
});

test("an earlier format is migrated on opening, and a later one is not even taken", async (t) => {
  const { database, first, second } = await fleetOfTwo(t);
  await Promise.all([first.make("old"), first.make("new")]);
  const old = join(root, "tests/worlds/format-5.world");
  await database.sql(`
    UPDATE trowel_worlds SET format = 5, snapshot_bytes = ${readFileSync(old).length} WHERE name = 'old';
    UPDATE trowel_snapshots SET data = pg_read_binary_file('${old}') FROM trowel_worlds WHERE world = id AND name = 'old';
    UPDATE trowel_worlds SET format = format + 1 WHERE name = 'new'`);
  const parts = await first.partCount("old");
  await first.run("old", [block(900)]);
  await first.stop("SIGTERM");
  assert.ok(parts > 0 && (await second.partCount("old")) === parts + 1);

  assert.deepEqual([(await second.join("new", {})).status, (await second.ask("GET", "worlds/new")).status], [503, 503]);
  await eventually(() => /world new: .*a later version of Trowel saved it/.test(second.output()));
  assert.equal(await database.sql("SELECT epoch FROM trowel_worlds WHERE name = 'new'"), "0");
  await database.sql("UPDATE trowel_fleet SET version = version + 1");
  assert.match(trowel(["key", "--worlds", database.url]).stderr, /a later version of Trowel has changed its tables/);

  const { stderr } = trowel(["serve", "--port", "0", "--worlds", database.url.replace(password, "hunter2")]);
  assert.ok(stderr.includes("password authentication failed") && !stderr.includes("hunter2"), stderr);
});
