import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { answersIn, gameWith, linesOf, root, run, scratch, serve, start, trowel } from "../support/program.js";
import { until } from "../support/rooms.js";

const joining = ["Ann", "Mal"].map((player) => ({ op: "join", player }));
const part = (as, x) => ({ op: "place_part", as, position: [x, 0.5, 300] });
const griefed = [...joining, part("Ann", 0), part("Mal", 4), { op: "demolish", for: "Mal", id: 1 }];

function exported(t, world, ...words) {
  const file = scratch(t, "out.jsonl");
  const { status, stderr } = trowel(["export", file, "--world", world, ...words]);
  assert.equal(status, 0, stderr);
  return readFileSync(file, "utf8");
}

/** A time that is after all that has been done, and before all that will be. */
async function moment() {
  await pause(3);
  const time = new Date().toISOString();
  await pause(3);
  return time;
}

function follow(t, server, path, headers = {}) {
  const stream = { text: "", abort: new AbortController() };
  stream.events = () => [...stream.text.matchAll(/^data: (.*)\n\n/gm)].map(([, json]) => JSON.parse(json));
  stream.lastId = () => [...stream.text.matchAll(/^id: (\d+)\n/gm)].at(-1)?.[1];
  stream.opened = fetch(`${server.url}${path}`, {
    headers: { authorization: `Bearer ${server.backendKey()}`, ...headers },
    signal: stream.abort.signal,
  }).then((response) => {
    const write = (chunk) => {
      stream.text += chunk;
    };
    const reading = response.body.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }));
    reading.catch(() => {});
    return response.status;
  });
  t.after(() => stream.abort.abort());
  return stream;
}

test("a script lists and rolls back, with a world file or without", (t) => {
  const asked = [
    { op: "history", limit: 2 },
    { op: "history", before: 4, of_op: "place_part", low: [1, 1, 301], high: [-1, 0, 299], since: "1h", until: "0s" },
    { op: "rollback", player: "Mal", dry: true },
    { op: "rollback", player: "Mal", as: "Ann" },
    { op: "rollback", player: "Mal" },
    { op: "get", id: 1 },
  ];
  for (const world of [undefined, scratch(t, "a.world")]) {
    const [page, older, dry, forbidden, done, back] = run([...griefed, ...asked], world).slice(griefed.length);
    assert.partialDeepStrictEqual(page, {
      next: 4,
      entries: [
        { entry: 5, player: "Mal", op: "demolish", ids: [1] },
        { entry: 4, player: "Mal", op: "place_part", ids: [2] },
      ],
    });
    assert.ok(Math.abs(Date.parse(page.entries[0].time) - Date.now()) < 60_000);
    assert.deepEqual([older.entries.map(({ entry }) => entry), older.next], [[3], null]);
    assert.deepEqual(dry, { ok: true, restored: 2, balances: 0, entry: null, skipped: [] });
    assert.deepEqual([forbidden.refusal, done.entry, back.object.placed_by], ["not-allowed", 6, "Ann"]);
  }
});

test("bad filters are refused with their cause", () => {
  const causes = [
    [{ since: "yesterday" }, /since must be like/],
    [{ low: [0, 0, 0] }, /low and high/],
    [{ of_op: "demolsih" }, /demolsih/],
    [{ player: "Nobody" }, /Nobody/],
    [{ id: 0 }, /from 1|id/],
  ];
  for (const op of ["history", "rollback"]) {
    const answers = run([...griefed, ...causes.map(([fields]) => ({ op, ...fields })), { op: "batch", ops: [{ op }] }]);
    for (const [index, [, cause]] of causes.entries()) {
      assert.match(answers[griefed.length + index].detail, cause);
    }
    assert.equal(answers.at(-1).refusal, "not-allowed");
  }
});

for (const isServed of [false, true]) {
  test(`the commands work on a world that is ${isServed ? "" : "not "}being served`, async (t) => {
    const world = scratch(t, "a.world");
    run(griefed.slice(0, 3), world);
    const [time, then] = [await moment(), exported(t, world)];
    run(griefed.slice(3), world);
    if (isServed) {
      await serve(t, world, { words: ["--url", "https://build.example.com/"] });
    }
    const command = (...words) => trowel([...words, "--world", world]);
    assert.match(
      command("history", "--player", "Mal", "--limit", "1").stdout,
      /5 +\S+Z +Mal +demolish +1\n.*--before 5/,
    );
    assert.equal(JSON.parse(command("history", "--low=-1,0,299", "--high=1,1,301", "--json").stdout).entries.length, 2);
    assert.equal(exported(t, world, "--at", time), then);
    assert.match(command("export", scratch(t, "no.jsonl"), "--at", "1d").stderr, /goes back only to/);
    assert.equal(command("history", "--since", "noon").status, 2);
    assert.match(command("rollback").stderr, /Say what to roll back/);
    assert.equal(command("rollback", "--player", "Mal", "--dry").stdout, "It would restore 2 objects.\n");
    assert.match(command("rollback", "--player", "Mal").stdout, /^Restored 2 objects.* --entry 6\./);
    assert.equal(exported(t, world), then);
    assert.equal(command("key", "--revoke-all").stdout, "Revoked 0 keys.\n");
  });
}

test("rollback needs the world's own game, and a holder that serves it", async (t) => {
  const world = scratch(t, "a.world");
  const game = gameWith(t, { "game.toml": 'name = "Mine"' });
  run(griefed, world, game);
  const rollBack = (...words) => trowel(["rollback", ...words, "--world", world, "--player", "Mal"]);
  assert.match(rollBack().stderr, /last saved in the game "Mine"/);
  const holder = start(t, ["run", game, "--world", world]);
  holder.stdin.write(linesOf([{ op: "stats" }]));
  await until(() => holder.output() !== "");
  assert.match(rollBack(game).stderr, /another process has the world open/);
  await holder.stop("SIGKILL");
  assert.equal(rollBack(game).status, 0);
});

test("a world of the first release opens with an empty history", (t) => {
  const game = join(root, "tests", "worlds");
  const world = scratch(t, "old.world");
  copyFileSync(join(game, "format-5.world"), world);
  assert.equal(trowel(["history", "--world", world]).stdout, "No entries.\n");
  assert.equal(trowel(["rollback", game, "--world", world, "--since", "1h", "--dry"]).status, 0);
  assert.ok(readFileSync(world).equals(readFileSync(join(game, "format-5.world"))));
  const [before, , after] = run([{ op: "history" }, part(undefined, 0), { op: "history" }], world, game);
  assert.deepEqual([before.entries, after.entries.length], [[], 1]);
});

test("the kept world of this format still has its history", (t) => {
  const game = join(root, "tests", "worlds");
  const world = scratch(t, "kept.world");
  copyFileSync(join(game, "format-10.world"), world);
  const { entries } = JSON.parse(trowel(["history", "--world", world, "--json"]).stdout);
  const first = exported(t, world, game, "--at", entries.at(-1).time);
  assert.deepEqual([entries.at(-1).op, first.includes("restore_")], ["join", false]);
});

test("undo, rollback and the past hold up under kills", async (t) => {
  const world = scratch(t, "a.world");
  run(griefed.slice(0, 3), world);
  const first = exported(t, world);
  const rows = [
    { op: "repeat", as: "Mal", id: 2, count: 199, offset: [2, 0, 0] },
    { op: "repeat", as: "Mal", ids: Array.from({ length: 200 }, (_, id) => id + 2), count: 299, offset: [0, 0, 2] },
  ];
  let server = await serve(t, world);
  const key = server.backendKey();
  await server.run([part("Mal", 4), ...rows]);
  const [time, built] = [await moment(), exported(t, world)];
  await server.run([{ op: "translate", as: "Mal", id: 2, offset: [0, 1, 0] }]);
  await server.stop("SIGKILL");
  assert.deepEqual(run([{ op: "undo", as: "Mal" }], world), [{ ok: true }]);
  assert.equal(exported(t, world), built);

  const count = { op: "add_trait", name: "requests", value: 1 };
  const body = linesOf([count, { op: "rollback", player: "Mal" }, { op: "remove_trait", name: "requests" }]);
  let answers = null;
  for (let wait = 10; answers === null; wait = Math.floor(wait * 1.5)) {
    server = await serve(t, world);
    const headers = { authorization: `Bearer ${key}`, "idempotency-key": "once" };
    const asking = fetch(`${server.url}run`, { method: "POST", headers, body }).then((response) => response.text());
    answers = await Promise.race([asking.then(answersIn, () => null), pause(wait, null)]);
    answers = answers?.length === 3 ? answers : null;
    await server.stop(wait % 2 === 0 ? "SIGKILL" : "SIGTERM");
  }
  assert.deepEqual([answers.length, answers[0].value, answers[1].skipped], [3, 1, []]);
  assert.equal(exported(t, world), first);
  assert.equal(exported(t, world, "--at", time), built);
});

test("events resume from an entry across a kill, with none lost or repeated", async (t) => {
  const world = scratch(t, "a.world");
  run(joining, world);
  let server = await serve(t, world);
  const live = follow(t, server, "events");
  await until(() => live.lastId() === "2");
  const building = [part("Ann", 0), { op: "repeat", as: "Ann", id: 1, count: 4999, offset: [2, 0, 0] }];
  await server.run([...building, { op: "paint", id: 1, color: "#ff0000" }]);
  await until(() => live.events().length === 5001);
  await server.stop("SIGKILL");
  run([{ op: "demolish", id: 2 }], world);
  server = await serve(t, world);

  const resumed = follow(t, server, "events?after=0", { "last-event-id": live.lastId() });
  const whole = follow(t, server, "events?after=0");
  await Promise.all([resumed.opened, whole.opened]);
  await server.run([{ op: "demolish", id: 3 }]);
  await until(() => resumed.lastId() === "7" && whole.lastId() === "7");
  assert.deepEqual(
    resumed.events().map(({ id }) => id),
    [2, 3],
  );
  assert.deepEqual(whole.events(), [...live.events(), ...resumed.events()]);
  assert.equal(await follow(t, server, "events?after=99").opened, 410);
  assert.equal(await follow(t, server, "events?after=x").opened, 400);
});

test("the page's route is for members, and its rollback for owners", async (t) => {
  const server = await serve(t, scratch(t, "a.world"));
  const [owner, member] = [await server.cookieOf(), await server.cookieOf("Mal")];
  const statusOf = async (cookie, body) =>
    (await fetch(`${server.url}history`, { method: "POST", headers: { cookie }, body: JSON.stringify(body) })).status;
  const box = { low: [0, 0, 0], high: [1, 1, 1] };
  const rollback = { rollback: { player: 1, since: "1h" } };
  const asked = [
    ["", box],
    [member, box],
    [member, rollback],
    [owner, rollback],
    [owner, { low: 1 }],
    [owner, null],
  ];
  assert.deepEqual(await Promise.all(asked.map((each) => statusOf(...each))), [403, 200, 403, 200, 400, 400]);
  await server.run([{ op: "set_role", player: "Mal", role: "visitor" }]);
  assert.equal(await statusOf(member, box), 403);
});
