import assert from "node:assert/strict";
import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { responseTo } from "../support/http.js";
import { scratch, serve, trowel } from "../support/program.js";

async function pageOf(t) {
  const server = await serve(t, scratch(t, "served.world"));
  const html = `${(await responseTo(server, "/")).body}`;
  const script = `/${html.match(/assets\/[^"]+\.js/)[0]}`;
  const wasm = `/assets/${`${(await responseTo(server, script)).body}`.match(/trowel-[\w-]+\.wasm/)[0]}`;
  return { server, script, assets: [script, wasm, `/${html.match(/assets\/[^"]+\.css/)[0]}`] };
}

test("hashed files are immutable, and each encoding gives the same file in under half the bytes", async (t) => {
  const { server, assets } = await pageOf(t);
  for (const path of assets) {
    const plain = await responseTo(server, path);
    for (const [coding, decode] of Object.entries({ br: brotliDecompressSync, gzip: gunzipSync })) {
      const { headers, body } = await responseTo(server, path, { "accept-encoding": coding });
      assert.ok(decode(body).equals(plain.body) && body.length < plain.body.length / 2, path);
      assert.deepEqual([headers["content-encoding"], headers["content-type"]], [coding, plain.headers["content-type"]]);
      assert.notEqual(headers.etag, plain.headers.etag);
      for (const { vary, "cache-control": caching } of [headers, plain.headers]) {
        assert.deepEqual([vary, caching], ["Accept-Encoding", "public, max-age=31536000, immutable"]);
      }
    }
  }
});

test("the encoding is the best that the client accepts", async (t) => {
  const { server, script } = await pageOf(t);
  for (const [accepted, coding] of [
    ["gzip, deflate, br, zstd", "br"],
    ["gzip, deflate", "gzip"],
    ["GZIP", "gzip"],
    ["br;q=0, gzip", "gzip"],
    ["br; q=0.5, gzip;q=0.8", "gzip"],
    ["*", "br"],
    ["*, br;q=0.000", "gzip"],
    ["gzip;q=0", undefined],
    ["identity", undefined],
    ["brotli", undefined],
    ["", undefined],
  ]) {
    const { headers } = await responseTo(server, script, { "accept-encoding": accepted }, "HEAD");
    assert.equal(headers["content-encoding"], coding, accepted);
  }
});

test("the page and a game's models are answered 304 until they change", async (t) => {
  const game = scratch(t, "game");
  trowel(["new", game]);
  const saveModel = (content) => {
    writeFileSync(join(game, "crate.glb"), content);
    utimesSync(join(game, "crate.glb"), 1, 1);
  };
  saveModel("glTF 1");
  const server = await serve(t, scratch(t, "served.world"), { game });
  for (const path of ["/", "/assets/../index.html", "/game/crate.glb"]) {
    const { etag, "cache-control": caching } = (await responseTo(server, path)).headers;
    assert.equal(caching, "no-cache");
    for (const tags of [etag, `W/${etag}`, `"old", ${etag}`, "*"]) {
      const { status, headers } = await responseTo(server, path, { "if-none-match": tags });
      assert.deepEqual([status, headers.etag, headers["content-length"]], [304, etag, undefined], tags);
    }
    assert.equal((await responseTo(server, path, { "if-none-match": '"old"' })).status, 200);
  }
  const { etag } = (await responseTo(server, "/game/crate.glb")).headers;
  saveModel("glTF 2");
  assert.equal(`${(await responseTo(server, "/game/crate.glb", { "if-none-match": etag })).body}`, "glTF 2");
  assert.equal((await responseTo(server, "/assets/missing.js")).headers["cache-control"], "no-store");
});
