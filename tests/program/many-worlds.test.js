import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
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
import { responseTo, statusOf } from "../support/http.js";
import { Postgres } from "../support/postgres.js";
import { keyIn, partCount, root, scratch, serve, trowel } from "../support/program.js";

const block = (x) => ({ op: "place_part", position: [x, 1, 0] });
const places = {
  "a folder": (t) => scratch(t, "worlds"),
  PostgreSQL: async (t) => (await Postgres.create(t)).url,
};

async function hostOn(t, makePlace, words = []) {
  const [place, game] = [await makePlace(t), plainGame(t)];
  return { place, game, host: await serveWorlds(t, place, { game, words }) };
}

for (const [kind, makePlace] of Object.entries(places)) {
  test(`in ${kind}, worlds are made, listed, kept apart, copied, backed up and deleted`, async (t) => {
    const { host, place } = await hostOn(t, makePlace);
    const made = await Promise.all([1, 2, 3].map(() => host.ask("PUT", "worlds/ann")));
    assert.deepEqual(made.map(({ status }) => status).sort(), [201, 409, 409]);
    const { link } = made.find(({ status }) => status === 201).body;
    assert.ok(link.startsWith(`${host.url}w/ann/#key=`));
    await host.make("bob");
    assert.equal(await host.metric("trowel_open_worlds"), 0);

    assert.equal((await host.join("bob", { key: keyIn(link), name: "Ann" })).body.error, "bad-link");
    const ann = await host.join("ann", { key: keyIn(link), name: "Ann" });
    assert.equal(ann.body.role, "owner");
    assert.equal((await host.join("bob", {}, ann.cookie)).body.error, "no-link");
    await host.run("ann", [block(0), block(5)]);
    assert.deepEqual([await host.partCount("ann"), await host.partCount("bob")], [2, 0]);

    const copy = await host.ask("PUT", "worlds/copy?from=ann");
    assert.equal((await host.join("copy", { key: keyIn(link) })).body.error, "bad-link");
    const inCopy = await host.join("copy", { key: keyIn(copy.body.link) });
    assert.deepEqual([inCopy.body.name, inCopy.body.world === ann.body.world], ["Ann", false]);
    await host.run("copy", [block(10)]);
    assert.deepEqual([await host.partCount("ann"), await host.partCount("copy")], [2, 3]);

    const backup = (await host.ask("GET", "worlds/ann")).bytes;
    assert.equal(partCount(backUp(t, place, "ann")), 2);
    assert.equal((await host.ask("DELETE", "worlds/ann")).status, 200);
    for (const answer of [host.ask("DELETE", "worlds/ann"), host.ask("GET", "worlds/ann"), host.join("ann", {})]) {
      assert.deepEqual([(await answer).status, (await answer).body.error], [404, "no-world"]);
    }
    const names = async (query = "") => (await host.ask("GET", `worlds${query}`)).body.worlds.map(({ name }) => name);
    assert.deepEqual([await names(), await names("?after=bob")], [["bob", "copy"], ["copy"]]);

    assert.equal((await host.ask("PUT", "worlds/ann", { body: backup })).status, 201);
    assert.equal((await host.join("ann", {}, ann.cookie)).body.name, "Ann");
    assert.equal(await host.partCount("ann"), 2);
    assert.equal(await host.stop("SIGTERM"), 0);
  });

  test(`in ${kind}, a name is never a path, a body must be a world, and only the host's key will do`, async (t) => {
    const { host, place } = await hostOn(t, makePlace);
    const headers = { authorization: `Bearer ${host.key}` };
    for (const name of [
      "..",
      "../x",
      "..%2Fx",
      "a/b",
      "a.world",
      "A",
      "-a",
      "",
      "a%00",
      "%C3%A9",
      "a'b",
      "a".repeat(65),
    ]) {
      for (const method of ["PUT", "GET", "DELETE"]) {
        assert.equal(await statusOf(host, `/worlds/${name}`, headers, method), 400, name);
      }
      assert.equal(await statusOf(host, `/worlds/a?from=${name}`, headers, "PUT"), 400, name);
      assert.equal(await statusOf(host, `/w/${name}/run`, headers, "GET"), 404, name);
    }
    const world = readFileSync(join(root, "tests/worlds/format-5.world"));
    for (const [body, cause] of [
      ["{}", /not a Trowel world/],
      [world.subarray(0, world.length / 2), /damaged/],
    ]) {
      const { status, body: answer } = await host.ask("PUT", "worlds/a", { body });
      assert.deepEqual([status, answer.line.includes("scratch")], [422, false]);
      assert.match(answer.line, cause);
    }
    assert.equal((await host.ask("PUT", "worlds/a?form=slip")).status, 400);
    assert.equal((await host.ask("PUT", "worlds/a?from=missing")).status, 404);
    assert.deepEqual((await host.ask("GET", "worlds")).body, { worlds: [], next: null });

    await host.make("a");
    const other = keyFor(place);
    assert.equal((await host.ask("POST", "w/a/run", { key: other })).status, 200);
    assert.equal(trowel(["key", "--worlds", place, "--revoke", other]).stdout, "Revoked 1 key.\n");
    for (const key of ["", "wrong", other]) {
      for (const [method, route] of [
        ["GET", "worlds"],
        ["PUT", "worlds/b"],
        ["GET", "worlds/a"],
        ["DELETE", "worlds/a"],
        ["POST", "w/a/run"],
      ]) {
        assert.equal((await host.ask(method, route, { key })).status, 401);
      }
    }
    assert.equal(await host.partCount("a"), 0);
  });

  test(`in ${kind}, worlds that take turns in two places lose nothing, across a kill too`, async (t) => {
    const { host, place, game } = await hostOn(t, makePlace, ["--max-open-worlds", "2"]);
    const worlds = ["a", "b", "c", "d", "e"];
    await Promise.all(worlds.map((world) => host.make(world)));
    for (let round = 0; round < 20; ++round) {
      for (const world of worlds) {
        await host.run(world, [block(5 * round)]);
      }
    }
    assert.deepEqual(
      [await host.metric("trowel_open_worlds"), await host.metric('trowel_closed_worlds_total{cause="crowded"}')],
      [2, 98],
    );
    await eventually(async () => (await host.metric('trowel_commands_total{answer="ok"}')) === 100);
    const builders = [await Builder.join(t, "a", "Ann", () => host), await Builder.join(t, "b", "Bob", () => host)];
    assert.equal((await host.join("c", {})).body.error, "busy");
    await Promise.all(builders.map((builder) => builder.place()));
    await host.stop("SIGKILL");
    const again = await serveWorlds(t, place, { game });
    assert.deepEqual(await Promise.all(worlds.map((world) => again.partCount(world))), [21, 21, 20, 20, 20]);
    assert.doesNotMatch((await again.ask("GET", "metrics")).body, /"[a-e]"/);
  });

  test(`in ${kind}, a player starts worlds within the limits, and asking twice starts one`, async (t) => {
    const { host } = await hostOn(t, makePlace, ["--max-player-worlds", "4"]);
    const startAs = (cookie, name) =>
      host.ask("POST", "lobby", { body: JSON.stringify({ name }), headers: { cookie } });
    const [ann, bob] = [(await host.ask("POST", "lobby")).cookie, (await host.ask("POST", "lobby")).cookie];
    const [first, second] = await Promise.all([startAs(ann, "a"), startAs(ann, "a")]);
    assert.deepEqual(first.body, second.body);
    assert.equal((await host.join("a", { key: keyIn(first.body.started[0].link), name: "Ann" })).body.role, "owner");
    assert.deepEqual([(await startAs(bob, "a")).status, (await startAs(bob, "../a")).status], [409, 400]);

    const statuses = async (cookie, names) =>
      (await Promise.all(names.map((name) => startAs(cookie, name)))).map(({ status }) => status).sort();
    assert.deepEqual(await statuses(ann, ["b", "c", "d", "e"]), [200, 200, 403, 403]);
    assert.deepEqual(await statuses(bob, ["f", "g"]), [200, 403]);
    await host.ask("DELETE", "worlds/a");
    assert.equal((await startAs(bob, "a")).status, 200);
    assert.equal((await host.join("a", { key: keyIn(first.body.started[0].link) })).body.error, "bad-link");
    assert.equal(await statusOf(host, "/lobby", { origin: "http://elsewhere.example" }, "POST"), 403);
  });
}

const inFolder = places["a folder"];

test("a world has a lone server's page and routes, and the lobby starts nothing unless it is told to", async (t) => {
  const { host, place } = await hostOn(t, inFolder);
  await host.make("a");
  assert.equal((await responseTo(host, "/w/a")).headers.location, "a/");
  const page = await host.ask("GET", "w/a/");
  assert.equal(await statusOf(host, page.body.match(/\.\.(\/assets\/[^"]+\.js)/)[1]), 200);
  assert.deepEqual(
    [await statusOf(host, "/w/b/"), await statusOf(host, "/w/a/", { host: "elsewhere.example" })],
    [404, 403],
  );
  assert.equal(await host.metric("trowel_open_worlds"), 0);
  assert.equal((await host.ask("POST", "lobby", { body: '{"name":"b"}' })).body.error, "not-allowed");

  const headers = { authorization: `Bearer ${host.key}` };
  const [events] = await once(request(`${host.url}w/a/events`, { headers }).end(), "response");
  const { stdout } = trowel(["run", "--url", `${host.url}w/a/`, "--key", host.key], `${JSON.stringify(block(0))}\n`);
  assert.equal(JSON.parse(stdout).ok, true);
  for await (const text of events) {
    if (`${text}`.includes('"placed"')) {
      break;
    }
  }
  const file = join(place, "a.world");
  assert.ok(trowel(["link", "--world", file]).stdout.startsWith(`${host.url}w/a/#key=`));
  assert.equal(trowel(["rollback", "--world", file, "--since", "1h"]).status, 0);
  assert.deepEqual([await host.partCount("a"), await statusOf(host, "/w/a/healthz")], [0, 200]);
});

test("a world closes when it has been idle, but not while a page is in it, and then is one file", async (t) => {
  const { host, place } = await hostOn(t, inFolder, ["--idle-seconds", "0"]);
  await Promise.all([host.make("left"), host.make("used")]);
  const builder = await Builder.join(t, "used", "Ann", () => host);
  await host.run("left", [block(0)]);
  await eventually(async () => (await host.metric("trowel_open_worlds")) === 1);
  assert.deepEqual(
    readdirSync(place).filter((name) => name.startsWith("left")),
    ["left.world"],
  );
  assert.deepEqual([(await builder.place()).ok, builder.connections], [true, 1]);
  assert.equal(await host.partCount("left"), 1);
});

test("a world that fails is opened again, and its neighbours notice nothing", async (t) => {
  const { host, place } = await hostOn(t, inFolder);
  await Promise.all([host.make("steady"), host.make("failing")]);
  const [steady, failing] = await Promise.all(
    ["steady", "failing"].map((world) => Builder.join(t, world, "Ann", () => host)),
  );
  steady.build();
  for (let round = 1; round <= 3; ++round) {
    await failing.place();
    renameSync(backUp(t, place, "failing"), join(place, "failing.world"));
    failing.client.attend([50 * round, 0, 0]);
    await eventually(() => failing.connections > round && failing.client.state().isLive);
  }
  writeFileSync(join(place, "damaged.world"), "This is no world at all.");
  assert.equal((await host.join("damaged", {})).status, 503);
  await eventually(() => /world damaged: warning: cannot open the world .*not a Trowel world/.test(host.output()));
  assert.equal((await host.ask("DELETE", "worlds/damaged")).status, 200);

  await steady.rest();
  assert.deepEqual([steady.connections, await host.metric('trowel_closed_worlds_total{cause="failed"}')], [1, 3]);
  assertHoldsAllAnswered(t, place, "steady", [steady]);
  assertHoldsAllAnswered(t, place, "failing", [failing]);
});

test("a world that is busy holds up no other", async (t) => {
  const { host } = await hostOn(t, inFolder);
  await Promise.all([host.make("busy"), host.make("calm")]);
  await host.run(
    "busy",
    Array.from({ length: 5000 }, (_, index) => block(5 * index)),
  );
  await host.partCount("calm");
  const ids = Array.from({ length: 5000 }, (_, index) => index + 1);
  let isBusy = true;
  const work = host.run("busy", Array(40).fill({ op: "translate", ids, offset: [0, 1, 0] })).finally(() => {
    isBusy = false;
  });
  const commands = () => host.metric('trowel_commands_total{answer="ok"}');
  let answered = 0;
  for (; isBusy; ++answered) {
    await Promise.all([host.run("calm", [block(5 * answered)]), commands()]);
  }
  assert.ok((await work).every(({ ok }) => ok) && answered > 5, `${answered}`);
});

test("past its memory limit, a process closes its largest world and goes on with the rest", async (t) => {
  const { host: unlimited, place, game } = await hostOn(t, inFolder);
  await Promise.all([unlimited.make("large"), unlimited.make("small")]);
  await unlimited.partCount("small");
  const mebibytes = Math.ceil((await unlimited.metric("process_resident_memory_bytes")) / 2 ** 20) + 60;
  await unlimited.stop("SIGTERM");
  const host = await serveWorlds(t, place, { game, words: ["--max-memory-mib", `${mebibytes}`] });
  const small = await Builder.join(t, "small", "Ann", () => host);
  await Builder.join(t, "large", "Bob", () => host);
  let refusal;
  for (let row = 0; refusal === undefined; ++row) {
    assert.ok(row < 200);
    const body = Array.from({ length: 5000 }, (_, x) =>
      JSON.stringify({ ...block(0), position: [5 * x, 1, 2000 + 5 * row] }),
    );
    const answer = await host.ask("POST", "w/large/run", { body: body.join("\n") }).catch(() => null);
    refusal = answer?.body.error === "busy" ? answer.body.line : undefined;
  }
  assert.match(refusal, /not enough memory/);
  assert.ok((await small.place()).ok);
});

test("SIGTERM saves and answers every world, and a restart on the same port loses nothing", async (t) => {
  let { host, place, game } = await hostOn(t, inFolder);
  const worlds = ["a", "b", "c"];
  await Promise.all(worlds.map((world) => host.make(world)));
  const builders = await Promise.all(
    [...worlds, ...worlds].map((world, index) => Builder.join(t, world, `Bot ${index}`, () => host)),
  );
  builders.map((builder) => builder.build());
  for (const signal of ["SIGTERM", "SIGKILL", "SIGKILL", "SIGTERM"]) {
    await awaitProgress(builders);
    assert.equal(await host.stop(signal), signal === "SIGTERM" ? 0 : null);
    if (signal === "SIGTERM") {
      assert.deepEqual(readdirSync(place), ["a.world", "b.world", "c.world", "catalog.db", "server.lock"]);
    }
    host = await serveWorlds(t, place, { game, port: host.port, key: host.key });
  }
  await Promise.all(builders.map((builder) => builder.rest()));
  worlds.map((world) => assertHoldsAllAnswered(t, place, world, builders));
});

test("a file that is moved into the folder is a world, unless another process has it", async (t) => {
  const { host, place } = await hostOn(t, inFolder);
  const file = join(place, "old.world");
  copyFileSync(join(root, "tests/worlds/format-5.world"), file);
  const lone = await serve(t, file);
  assert.deepEqual([(await host.join("old", {})).status, (await host.ask("DELETE", "worlds/old")).status], [503, 503]);
  assert.ok(existsSync(file));
  await lone.stop("SIGTERM");
  assert.equal(await host.partCount("old"), partCount(backUp(t, place, "old")));
});

test("a folder has one server, which follows its catalog when that is replaced", async (t) => {
  const { host, place } = await hostOn(t, inFolder);
  assert.match(trowel(["serve", "--worlds", place, "--port", "0"]).stderr, /another process serves/);
  copyFileSync(join(place, "catalog.db"), join(place, "restored"));
  renameSync(join(place, "restored"), join(place, "catalog.db"));
  trowel(["key", "--worlds", place, "--revoke-all"]);
  assert.equal((await host.ask("GET", "worlds")).status, 401);
  assert.equal((await host.ask("GET", "worlds", { key: keyFor(place) })).status, 200);
});

test("a slip in the command names its cause, makes no folder, and shows no password", (t) => {
  const folder = scratch(t, "worlds");
  for (const [words, cause] of [
    [["serve", "--worlds", folder, "--world", "a.world"], /excludes/],
    [["serve", "--max-memory-mib", "500"], /requires --worlds/],
    [["serve", "--worlds", folder, "--max-open-worlds", "0"], /not in range/],
    [["serve", "--worlds", folder, "--advertise", "10.0.0.5"], /an address such as/],
    [["backup", "a.world", "--worlds", folder, "--name", "a"], /no folder that exists/],
    [["restore", "a.world", "--worlds", folder, "--name", "../a"], /lower-case letters/],
    [["key", "--worlds", join(root, "README.md")], /it is a file/],
    [["key", "--worlds", "postgresq://me:hunter2@127.0.0.1:1/db"], /starts with postgresql/],
    [["key", "--worlds", "host=127.0.0.1 dbname=a"], /starts with postgresql/],
    [["restore", join(root, "README.md"), "--worlds", `${folder}2`, "--name", "a"], /restore \S+: it is not a Trowel/],
    [["key", "--worlds", "host=127.0.0.1 password=hunter2"], /starts with postgresql/],
    [["key", "--worlds", "postgresql://me:hunter2%zz@127.0.0.1:1/db"], /percent-encoded/],
    [["key", "--worlds", "postgresql://me:a@hunter2@127.0.0.1:1/db"], /percent-encoded/],
    [["key", "--worlds", "postgresql://me:hunter2/a@127.0.0.1:1/db"], /percent-encoded/],
    [["key", "--worlds", "postgresql://127.0.0.1:1?password=a@hunter2"], /percent-encoded/],
    [["serve", "--world", "postgresql://me:hunter2@127.0.0.1:1/db"], /for --worlds/],
    [["serve", "postgresql://me:hunter2@127.0.0.1:1/db"], /after --worlds/],
    [["serve", "fort", "postgresql://me:hunter2@127.0.0.1:1/db"], /not expected/],
  ]) {
    const { status, stderr } = trowel(words);
    assert.match(stderr, cause);
    assert.ok(status > 0 && !stderr.includes("hunter2") && !existsSync(folder), stderr);
  }
});
