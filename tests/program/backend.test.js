import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { answersIn, keyIn, linesOf, run, scratch, serve, trowel } from "../support/program.js";
import { until } from "../support/rooms.js";

const grant = { op: "add_trait", name: "gems", value: 1 };
const gems = { op: "get_trait", name: "gems" };

function post(server, lines, headers = {}) {
  const body = typeof lines === "string" ? lines : linesOf(lines);
  return fetch(`${server.url}run`, {
    method: "POST",
    body,
    headers: { authorization: `Bearer ${server.backendKey()}`, ...headers },
  });
}

function expectNotKept(world, secret) {
  for (const file of readdirSync(dirname(world))) {
    assert.ok(!readFileSync(join(dirname(world), file)).includes(secret), file);
  }
}

test("a key is printed alone, is stored hashed, and works until it is revoked", async (t) => {
  const world = scratch(t, "a.world");
  const { stdout, stderr } = trowel(["key", "--world", world]);
  assert.match(stdout + stderr, /^[\w-]{20,}\n$/);
  const key = stdout.trim();
  expectNotKept(world, key);
  assert.equal(run([{ op: "stats" }], world, "island")[0].parts, 0);
  const server = await serve(t, world);
  const statusWith = async (authorization) => (await post(server, [grant], { authorization })).status;
  assert.equal(await statusWith(`Bearer ${key}`), 200);
  for (const wrong of ["", key, "Bearer ", `Bearer ${key}x`, `Basic ${key}`, `Bearer ${keyIn(server.newLink())}`]) {
    assert.equal(await statusWith(wrong), 401, wrong);
  }
  assert.notEqual((await server.join({ key, name: "Eve" })).status, 200);
  assert.equal(trowel(["key", "--world", world, `--revoke=${key}`]).status, 0);
  assert.equal(await statusWith(`Bearer ${key}`), 401);
  assert.equal((await server.run([gems]))[0].value, 1);
  assert.equal(trowel(["key", "--world", world, "--revoke-all"]).status, 0);
  assert.equal((await post(server, [gems])).status, 401);
  assert.equal((await fetch(`${server.url}events`)).status, 401);
});

test("each line has its answer, whatever the content type, and none names a path", async (t) => {
  const server = await serve(t, scratch(t, "a.world"));
  const path = scratch(t, "out.jsonl");
  const lines = [grant, { op: "export", path }, { op: "import", path }, { op: "batch", ops: [{ op: "export", path }] }];
  const body = `\ufeff${linesOf(lines).replaceAll("\n", "\r\n")}\nnonsense\n${JSON.stringify(gems)}`;
  for (const type of ["application/json", "application/x-www-form-urlencoded", "text/plain"]) {
    const response = await post(server, body, { "content-type": type });
    assert.equal(response.status, 200);
    const answers = answersIn(await response.text());
    assert.deepEqual(
      answers.map(({ ok }) => ok),
      [true, false, false, false, false, true],
    );
    assert.deepEqual([answers[1].refusal, answers[2].refusal], ["not-allowed", "not-allowed"]);
  }
  assert.deepEqual(readdirSync(dirname(path)), []);
  assert.equal((await post(server, Array(10_001).fill(grant))).status, 413);
  assert.equal((await server.run(Array(10_000).fill(grant))).at(-1).value, 10_003);
});

test("a repeat gets the first answer and does nothing, side by side and after kills", async (t) => {
  const world = scratch(t, "a.world");
  let server = await serve(t, world);
  const key = server.backendKey();
  const buy = async (order) => {
    const response = await post(server, [grant], {
      "idempotency-key": `order ${order}`,
      authorization: `Bearer ${key}`,
    });
    return (await response.json()).value;
  };
  assert.deepEqual(await Promise.all(Array.from({ length: 10 }, () => buy(0))), Array(10).fill(1));
  const answered = new Map([[0, 1]]);
  for (let round = 0; round < 4; ++round) {
    const orders = Array.from({ length: 20 }, (_, index) => round * 20 + index + 1);
    const buying = orders.map(async (order) => answered.set(order, await buy(order)));
    await Promise.any(buying);
    await server.stop("SIGKILL");
    await Promise.allSettled(buying);
    server = await serve(t, world);
    for (const order of [0, ...orders]) {
      const value = await buy(order);
      assert.equal(value, answered.get(order) ?? value);
    }
  }
  assert.equal((await post(server, [grant], { "idempotency-key": "order 0" })).status, 409);
  await server.stop("SIGKILL");
  assert.equal(run([gems], world)[0].value, 81);
});

test("a link signs its player in, and is not kept with the saved answer", async (t) => {
  const world = scratch(t, "a.world");
  const server = await serve(t, world);
  const lines = [
    { op: "join", player: "Zoë" },
    { op: "link", player: "Zoë" },
  ];
  const [, { link }] = answersIn(await (await post(server, lines, { "idempotency-key": "a" })).text());
  expectNotKept(world, keyIn(link));
  assert.partialDeepStrictEqual((await server.join({ key: keyIn(link) })).body, { name: "Zoë", role: "member" });
  assert.equal((await server.join({ key: keyIn(server.link), name: "Olive" })).body.role, "owner");
  assert.equal((await server.run([{ op: "link", player: "nobody" }]))[0].ok, false);
});

test("events stream in order, and end when their key is revoked", async (t) => {
  const server = await serve(t, scratch(t, "a.world"));
  const response = await fetch(`${server.url}events`, { headers: { authorization: `Bearer ${server.backendKey()}` } });
  assert.match(response.headers.get("content-type"), /^text\/event-stream/);
  let text = "";
  const reading = response.body.pipeThrough(new TextDecoderStream()).pipeTo(
    new WritableStream({
      write: (chunk) => {
        text += chunk;
      },
    }),
  );
  const parts = Array.from({ length: 1000 }, (_, index) => ({ op: "place_part", position: [index, 1, 9] }));
  const ids = (await server.run(parts)).map(({ id }) => id);
  await server.run([{ op: "demolish", id: ids[7] }]);
  const events = () => [...text.matchAll(/^data: (.*)\n\n/gm)].map(([, json]) => JSON.parse(json));
  await until(() => events().length === 1001);
  assert.deepEqual(
    events().map(({ id }) => id),
    [...ids, ids[7]],
  );
  assert.deepEqual([events()[0].kind, events()[1000].kind], ["placed", "removed"]);
  trowel(["key", "--world", server.world, "--revoke-all"]);
  await reading;
});

test("run --url plays a long script in a served world, as it would in a file", async (t) => {
  const server = await serve(t, scratch(t, "a.world"));
  const script = `${linesOf(Array(25_000).fill(grant))}nonsense\n`;
  const outcome = ({ status, stdout }) => ({ status, stdout });
  const served = trowel(["run", "--url", server.url, `--key=${server.backendKey()}`], script);
  assert.deepEqual(outcome(served), outcome(trowel(["run"], script)));
  const refused = trowel(["run", "--url", server.url, "--key", "wrong"], script);
  assert.deepEqual([refused.status, refused.stdout], [1, ""]);
  assert.match(refused.stderr, /key/);
});
