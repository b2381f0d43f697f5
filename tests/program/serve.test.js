import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { objectsIn, partCount, run, scratch, serve, trowel } from "../support/program.js";

const upgrade = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": Buffer.alloc(16).toString("base64"),
};

/** Unlike fetch, this sends the path and the headers just as they are given. */
async function statusOf(server, path, headers = {}) {
  const sent = request({ host: "127.0.0.1", port: server.port, path, headers, agent: false }).end();
  const [response] = await Promise.race([once(sent, "response"), once(sent, "upgrade")]);
  response.socket.destroy();
  return response.statusCode;
}

test("a new world gets the starter build, in all six shapes, and gets it only once", async (t) => {
  const dataFolder = scratch(t, "data");
  const world = join(dataFolder, "trowel", "sandbox.world");
  const serveAndStop = async () => (await serve(t, null, { env: { XDG_DATA_HOME: dataFolder } })).stop("SIGTERM");
  assert.equal(await serveAndStop(), 0);
  const parts = objectsIn(world, partCount(world));
  assert.equal(new Set(parts.map((part) => part.shape)).size, 6);

  run([{ op: "demolish", ids: parts.map((_, index) => index + 1) }], world);
  await serveAndStop();
  assert.equal(partCount(world), 0);
});

test("a port in use is named, and no world is made", async (t) => {
  const { port } = await serve(t, scratch(t, "first.world"));
  const world = scratch(t, "second.world");
  const { status, stderr } = trowel(["serve", "--world", world, "--port", `${port}`]);
  assert.equal(status, 1);
  assert.match(stderr, new RegExp(`port ${port}: it is already in use`));
  assert.ok(!existsSync(world));
});

test("a world that is being served cannot be opened again", async (t) => {
  const world = scratch(t, "held.world");
  await serve(t, world);
  const { status, stderr } = trowel(["run", "--world", world]);
  assert.equal(status, 1);
  assert.match(stderr, /another process/);
});

test("mistakes on the command line are named", () => {
  assert.match(trowel(["serve", "chess"]).stderr, /no game is called "chess"/);
  assert.match(trowel(["serve", "--host", "0.0.0.0"]).stderr, /loopback/);
  assert.match(trowel(["serve", "--port", "70000"]).stderr, /--port/);
  assert.match(trowel(["run", "--world", ""]).stderr, /needs a name/);
  assert.equal(trowel(["dance"]).status, 2);
});

test("only the page's files are served, and only to the page", async (t) => {
  const server = await serve(t, scratch(t, "served.world"));
  assert.equal(await statusOf(server, "/"), 200);
  assert.equal(await statusOf(server, "/missing.js"), 404);
  assert.equal(await statusOf(server, "/../web/index.html"), 404);
  assert.equal(await statusOf(server, "/", { host: "elsewhere.example" }), 403);
  assert.equal(await statusOf(server, "/room", { ...upgrade, origin: new URL(server.url).origin }), 101);
  assert.equal(await statusOf(server, "/room", { ...upgrade, origin: "http://elsewhere.example" }), 403);
});

test("a socket that sends nonsense is closed, and the server goes on", async (t) => {
  const server = await serve(t, scratch(t, "served.world"));
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/room`);
  await once(socket, "open");
  socket.send(new Uint8Array([255, 255, 255]));
  await once(socket, "close");
  assert.equal(await statusOf(server, "/"), 200);
});
