import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { connect } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { freePort, statusOf, upgrade } from "../support/http.js";
import { objectsIn, partCount, run, scratch, serve, trowel } from "../support/program.js";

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
  assert.match(trowel(["serve", "--host", ""]).stderr, /no such host/);
  for (const url of [
    "build.example",
    "ftp://a",
    "http://",
    "http://a:70000",
    "http://me@a",
    "http://a/?b",
    "http://a b",
  ]) {
    assert.match(trowel(["serve", "--url", url]).stderr, /--url: it must be an address such as/, url);
  }
  assert.match(trowel(["serve", "--port", "70000"]).stderr, /--port/);
  assert.match(trowel(["run", "--world", ""]).stderr, /needs a name/);
  assert.equal(trowel(["dance"]).status, 2);
});

test("only the page's files are served", async (t) => {
  const server = await serve(t, scratch(t, "served.world"));
  assert.equal(await statusOf(server, "/"), 200);
  assert.equal(await statusOf(server, "/?from=chat", {}, "HEAD"), 200);
  assert.equal(await statusOf(server, "/?a[]=1|{2}^&b=100%"), 200);
  assert.equal(await statusOf(server, "index.html"), 400);
  assert.equal(await statusOf(server, "/", {}, "DELETE"), 405);
  for (const path of [
    "/missing.js",
    "//etc/passwd",
    "/../web/index.html",
    "/%2e%2e/web/index.html",
    "/game/../../web/index.html",
    "/index.html%00.js",
    "/game/game.toml",
  ]) {
    assert.equal(await statusOf(server, path), 404, path);
  }
});

test("another site's name or origin is refused, and the room's own are not", async (t) => {
  const server = await serve(t, scratch(t, "served.world"));
  const cookie = await server.cookieOf();
  const socketStatus = (headers) => statusOf(server, "/room", { ...upgrade, cookie, ...headers });
  const rebound = `elsewhere.example:${server.port}`;
  assert.equal(await socketStatus({ origin: new URL(server.url).origin }), 101);
  assert.equal(await socketStatus({ host: "localhost:9000", origin: "http://localhost:9000" }), 101);
  for (const origin of ["http://elsewhere.example", "http://127.0.0.1:1", "null"]) {
    assert.equal(await socketStatus({ origin }), 403, origin);
    assert.equal(await statusOf(server, "/invite", { cookie, origin }, "POST"), 403, origin);
  }
  for (const host of [rebound, "127.0.0.1.elsewhere.example", "localhost.elsewhere.example"]) {
    assert.equal(await socketStatus({ host, origin: `http://${host}` }), 403, host);
    assert.equal(await statusOf(server, "/", { host }), 403, host);
  }
});

test("a service's name reaches the metrics and the health check, and nothing else", async (t) => {
  const server = await serve(t, scratch(t, "served.world"));
  const cookie = await server.cookieOf();
  for (const host of ["trowel:8080", "trowel.games.svc.cluster.local", "my_room"]) {
    for (const path of ["/metrics", "/healthz", "/metrics?x=1"]) {
      assert.equal(await statusOf(server, path, { host }), 200, host + path);
    }
    for (const path of ["/", "/room", "/join", "/invite", "/import", "/export", "/metrics/../", "/game/a.glb"]) {
      assert.equal(await statusOf(server, path, { host, cookie }), 403, host + path);
    }
  }
});

test("a Host header is read as a URL's host is", async (t) => {
  const server = await serve(t, scratch(t, "served.world"));
  for (const host of ["LocalHost", "localhost:", "[::1]", "[::1]:8080", "127.0.0.1:80"]) {
    assert.equal(await statusOf(server, "/", { host }), 200, host);
  }
  for (const host of ["localhost:80@elsewhere.example", "a@localhost", "localhost/a", "[::1].example", "localhost:x"]) {
    assert.equal(await statusOf(server, "/", { host }), 403, host);
  }
});

test("with --url, links and checks go by that address", async (t) => {
  const port = await freePort();
  const words = ["--url", "HTTPS://Build.Example:443/castle"];
  const server = await serve(t, scratch(t, "served.world"), { port, words });
  const statusFrom = (origin) => statusOf({ port }, "/metrics", { host: "build.example", origin });
  assert.equal(await statusFrom("https://build.example"), 200);
  assert.equal(await statusFrom("http://build.example"), 403);
  assert.match(server.link, /^https:\/\/build\.example\/castle\/#key=\w{64}$/);
  assert.match(server.newLink("--invite"), /^https:\/\/build\.example\/castle\/#key=/);
});

test("with --host, the address for others is printed and is in the links", async (t) => {
  const own = Object.values(networkInterfaces())
    .flat()
    .find(({ internal, family }) => !internal && family === "IPv4");
  const server = await serve(t, scratch(t, "open.world"), { words: ["--host", "0.0.0.0"] });
  assert.equal(server.url, `http://${own?.address ?? "127.0.0.1"}:${server.port}/`);
  assert.equal(server.output().includes(`Others on the network can use ${server.url}`), own !== undefined);
  const { body } = await server.ask("POST", "invite", { cookie: await server.cookieOf() });
  assert.ok(body.link.startsWith(server.url));
});

test("a request that is too long or no HTTP is told so, and one that never ends is dropped", async (t) => {
  const server = await serve(t, scratch(t, "served.world"));
  async function answerTo(text) {
    const socket = connect(server.port, "127.0.0.1").setEncoding("utf8");
    socket.write(text);
    return (await socket.toArray()).join("");
  }
  const [unfinished, long, nonsense] = await Promise.all([
    answerTo("GET / HTTP/1.1\r\nHost: "),
    answerTo("POST /join HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n"),
    answerTo("\x16\x03\x01 hello\r\n\r\n"),
  ]);
  assert.deepEqual([unfinished, long.slice(0, 12), nonsense.slice(0, 12)], ["", "HTTP/1.1 413", "HTTP/1.1 400"]);
});

test("the metrics are in Prometheus's format, count what happens, and name nobody", async (t) => {
  const server = await serve(t, scratch(t, "served.world"));
  await server.cookieOf("Ada");
  const report = await (await fetch(`${server.url}metrics`)).text();
  for (const line of report.trimEnd().split("\n")) {
    assert.match(line, /^(# HELP \w+ .+|# TYPE \w+ (counter|gauge|histogram)|\w+(\{\w+="[\w.+-]+"\})? [\d.e-]+)$/);
  }
  assert.match(report, /^trowel_players 1$/m);
  assert.match(report, /^trowel_commands_total\{answer="ok"\} 1$/m);
  assert.match(report, /^trowel_commit_seconds_bucket\{le="\+Inf"\} 1$/m);
  assert.doesNotMatch(report, /Ada/);
});
