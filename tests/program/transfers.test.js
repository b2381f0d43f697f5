import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { responseTo } from "../support/http.js";
import { answersIn, run, scratch, serve, trowel } from "../support/program.js";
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

test("JSON that is not one object to a line has its cause named, wherever it is given", async (t) => {
  const { post, member } = await room(t);
  const lines = Array.from({ length: 200 }, () => ({ op: "place_part", position: [0, 1, 0] }));
  const line = JSON.stringify(lines[0]);
  for (const [script, cause] of [
    [JSON.stringify(lines, null, 2), /a JSON array/],
    [`\uFEFF${JSON.stringify(lines, null, "\t").replaceAll("\n", "\r\n")}`, /a JSON array/],
    [JSON.stringify(lines), /a JSON array/],
    ["[]", /a JSON array/],
    [JSON.stringify(lines[0], null, 2), /pretty-printed/],
    ['{"op": "place_part",\n "position": [0, 1, 0]}', /pretty-printed/],
    [`${line},\n${line}`, /followed by ","/],
    [`${line}\r${line}`, /a second object follows/],
  ]) {
    const path = scratch(t, "script.json");
    writeFileSync(path, script);
    assert.match(answersIn(trowel(["run"], script).stdout)[0].error, cause);
    assert.match(trowel(["import", path, "--world", scratch(t, "never.world")]).stderr, cause);
    assert.match(JSON.parse((await post("import", member, script)).text).line, cause);
  }
  assert.match(trowel(["run"], "// A hut").stdout, /cannot have comments/);
  assert.match(trowel(["run"], "```json").stdout, /Markdown code fence/);
});

test("from is read wherever it stands in the query", async (t) => {
  const { post, member } = await room(t);
  const part = '<Item class="Part"><Properties><string name="Name">stowed</string></Properties></Item>';
  const place = `<roblox><Item class="Workspace"/><Item class="Lighting">${part}</Item></roblox>`;
  const takesPart = async (query) => (await post(`import${query}`, member, place)).text.includes("stowed");
  for (const query of ["?from=all", "?x=1&from=all", "?from=all&x=1", "?from=%4Cighting"]) {
    assert.ok(await takesPart(query), query);
  }
  for (const query of ["", "?xfrom=all", "?x=from=all"]) {
    assert.ok(!(await takesPart(query)), query);
  }
});

test("a client that awaits 100 Continue is asked for its body only if that will be read", async (t) => {
  const { server, member } = await room(t);
  async function statusesOf(cookie, length) {
    const headers = { cookie, expect: "100-Continue", "content-length": length };
    const sent = request({ host: "127.0.0.1", port: server.port, path: "/import", method: "POST", headers });
    const statuses = [];
    sent.on("continue", () => {
      statuses.push(100);
      sent.end(hut);
    });
    const [response] = await once(sent, "response");
    await response.toArray();
    sent.destroy();
    return [...statuses, response.statusCode];
  }
  assert.deepEqual(await statusesOf(member, hut.length), [100, 200]);
  assert.deepEqual(await statusesOf("", hut.length), [403]);
  assert.deepEqual(await statusesOf(member, 2 ** 28 + 1), [413]);
});

test("a body in chunks is read whole, and held to the same limit", async (t) => {
  const { server, member } = await room(t);
  const headers = { cookie: member, "transfer-encoding": "chunked" };
  const statusOf = async (padding) =>
    (await responseTo(server, "/export", headers, "POST", `{${" ".repeat(padding)}"format":"rbxm"}`)).status;
  assert.deepEqual([await statusOf(1_000_000), await statusOf(3_000_000)], [200, 413]);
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
