import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { run, scratch, serve } from "../support/program.js";
import { hut } from "../support/roblox.js";

async function room(t) {
  const world = scratch(t, "files.world");
  run(
    [
      { op: "place_part", position: [0, 1, 0], name: "first" },
      { op: "place_part", position: [9, 1, 0], name: "second" },
      { op: "grant", piece: "wall" },
    ],
    world,
  );
  const server = await serve(t, world, { words: ["--public"] });
  const post = async (route, cookie, body) => {
    const response = await fetch(server.url + route, { method: "POST", body, headers: { cookie } });
    return { status: response.status, text: await response.text(), warnings: response.headers.get("Trowel-Warnings") };
  };
  return { server, post, owner: await server.cookieOf(), member: await server.cookieOf("Mia") };
}

test("members import and export, and the whole world's script is for owners", async (t) => {
  const { server, post, owner, member } = await room(t);
  const { cookie: visitor } = await server.join({ name: "Vic" });
  const statuses = async (route, body) => {
    const all = [];
    for (const cookie of ["", visitor, member, owner]) {
      all.push((await post(route, cookie, body)).status);
    }
    return all;
  };
  assert.deepEqual(await statuses("import", hut), [403, 403, 200, 200]);
  assert.deepEqual(await statuses("export", '{"format":"rbxl"}'), [403, 403, 200, 200]);
  assert.deepEqual(await statuses("export", '{"format":"jsonl"}'), [403, 403, 403, 200]);
  const whole = await post("export", member, '{"format":"rbxmx"}');
  assert.match(whole.text, /first.*second/s);
  assert.equal(whole.warnings, '["1 stored piece left out"]');
  assert.doesNotMatch((await post("export", member, '{"format":"jsonl","ids":[2]}')).text, /first|Mia/);
});

test("a bad transfer is told why, and a player's script can do nothing but hold objects", async (t) => {
  const { post, member } = await room(t);
  for (const [route, body, cause] of [
    ["import", hut.subarray(0, 99), /cut off/],
    ["import", '{"op":"import","path":"hut.rbxm"}', /Only the command line takes the op import/],
    ["import", '{"op":"step","ticks":216000}', /Only the command line takes the op step/],
    ["export", "rbxm", /not JSON/],
    ["export", '{"format":"../x"}', /must end in/],
    ["export", '{"format":"rbxm","ids":[3]}', /in storage/],
    ["export", " ".repeat(3_000_000), /too long/],
  ]) {
    assert.match(JSON.parse((await post(route, member, body)).text).line, cause);
  }
});

test("a player has one transfer at a time, and one that is abandoned frees their turn", async (t) => {
  const { server, post, owner, member } = await room(t);
  const header = (length) =>
    `POST /import HTTP/1.1\r\nHost: localhost\r\nCookie: ${member}\r\nContent-Length: ${length}\r\n\r\n`;
  const huge = connect(server.port, "127.0.0.1");
  huge.write(header(2 ** 28 + 1));
  assert.match(`${await once(huge, "data")}`, /^HTTP\/1.1 413/);
  huge.destroy();

  const waitFor = async (status) => {
    for (let tries = 0; (await post("import", member, hut)).status !== status; ++tries) {
      assert.ok(tries < 200);
      await setTimeout(20);
    }
  };
  const slow = connect(server.port, "127.0.0.1");
  slow.write(header(1000));
  await setTimeout(300);
  await waitFor(503);
  assert.equal((await post("import", owner, hut)).status, 200);
  slow.destroy();
  await waitFor(200);
});
