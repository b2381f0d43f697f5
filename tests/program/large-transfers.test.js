import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { linesOf, program, scratch, serve, trowel } from "../support/program.js";
import { hut } from "../support/roblox.js";

const mebibyte = 2 ** 20;
const skip = readFileSync(program).includes("__sanitizer") && "a sanitizer cannot run under a memory cap";

/** A room with so many fences, each drawn as so many parts. */
async function roomOfFences(t, count, partsEach) {
  const world = scratch(t, "fences.world");
  const game = dirname(world);
  writeFileSync(join(game, "game.toml"), `[pieces.fence]\nparts = [${"{ size = [1, 1, 1] },".repeat(partsEach)}]`);
  const fences = Array.from({ length: count }, (_, x) => ({ op: "place", piece: "fence", cell: [x, 0, 0] }));
  writeFileSync(join(game, "fences.jsonl"), linesOf(fences));
  assert.equal(trowel(["import", join(game, "fences.jsonl"), game, "--world", world]).status, 0);
  // With one arena, no thread has spare memory that the cap would not count.
  const server = await serve(t, world, { game, env: { MALLOC_ARENA_MAX: "1" } });
  const cookie = await server.cookieOf();
  const post = (route, body) => fetch(server.url + route, { method: "POST", body, headers: { cookie } });
  return { server, game, world, post, download: (format, ids) => post("export", JSON.stringify({ format, ids })) };
}

/** From now on the server can have only this many bytes more. */
function capMemory(server, bytes) {
  const used = 1024 * readFileSync(`/proc/${server.id}/status`, "utf8").match(/VmData:\s*(\d+)/)[1];
  execFileSync("prlimit", [`--pid=${server.id}`, `--data=${used + bytes}`]);
}

async function waitUntil(isDone) {
  for (let tries = 0; !(await isDone()); ++tries) {
    assert.ok(tries < 500);
    await setTimeout(20);
  }
}

test("a file far larger than the memory to spare is sent whole, as trowel export writes it", { skip }, async (t) => {
  const { server, game, world, download } = await roomOfFences(t, 5000, 20);
  capMemory(server, 32 * mebibyte);
  for (const [format, leastBytes] of Object.entries({ rbxmx: 64 * mebibyte, rbxl: 10_000, jsonl: 2 ** 18 })) {
    const response = await download(format);
    const bytes = Buffer.from(await response.arrayBuffer());
    const path = join(game, `out.${format}`);
    const { stderr } = trowel(["export", path, game, "--world", world]);
    assert.ok(bytes.length > leastBytes && bytes.equals(readFileSync(path)), format);
    assert.equal(response.headers.get("Content-Length"), `${bytes.length}`);
    const warnings = JSON.parse(response.headers.get("Trowel-Warnings"));
    assert.equal(warnings.map((line) => `trowel: ${line}\n`).join(""), stderr);
  }
});

test("a transfer that runs out of memory is answered and logged, and the room goes on", { skip }, async (t) => {
  const { server, post, download } = await roomOfFences(t, 1000, 1000);
  capMemory(server, 16 * mebibyte);
  const crowded = `<roblox>${"<Item/>".repeat(900_000)}</roblox>`;
  for (const [send, status] of [
    [() => download("rbxm"), 503],
    [() => post("import", Buffer.alloc(32 * mebibyte)), 503],
    [() => post("import", crowded), 422],
  ]) {
    const response = await send();
    assert.equal(response.status, status);
    assert.match((await response.json()).line, /not enough memory/);
  }
  await waitUntil(() => server.output().match(/an (im|ex)port by "Olive" failed: .*not enough memory/g)?.length === 3);
  assert.equal((await post("import", hut)).status, 200);
  assert.ok(await server.cookieOf("Mia"));
});

test("a Roblox file of over a million parts is refused with the cause, and a selection of it is not", async (t) => {
  const { server, download } = await roomOfFences(t, 1001, 1000);
  for (const format of ["rbxm", "rbxlx"]) {
    const { error, line } = await (await download(format)).json();
    assert.equal(error, "too-large");
    assert.match(line, /^That is 1,001,000 parts, .* at most 1,000,000\./);
  }
  await waitUntil(() => server.output().includes('an export by "Olive" failed: That is 1,001,000 parts'));
  assert.equal((await (await download("rbxmx", [1, 2])).text()).match(/class="Part"/g).length, 2000);
});

test("a download that is abandoned frees its turn, and one that is stalled does not keep the server", async (t) => {
  const { server, post, download } = await roomOfFences(t, 2000, 20);
  await (await download("rbxmx")).body.cancel();
  await waitUntil(async () => (await post("import", hut)).status === 200);
  const stalled = await download("rbxmx");
  assert.equal(await server.stop("SIGTERM"), 0);
  await assert.rejects(stalled.arrayBuffer());
});
