import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const root = join(import.meta.dirname, "..", "..");
export const program = process.env.TROWEL_PROGRAM ?? join(root, "build", "bin", "trowel");

/** A path in the shared folder, and the test option that skips it where that folder is absent. */
export function shared(name) {
  const path = join(process.env.TROWEL_SHARED ?? join(root, "..", "shared"), name);
  return { path, skip: existsSync(path) ? false : `${path} is absent; TROWEL_SHARED names its folder` };
}

/** A path in a folder that goes when the test ends. */
export function scratch(test, name) {
  const folder = mkdtempSync(join(tmpdir(), "trowel-"));
  test.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return join(folder, name);
}

/** The claims with no villagers, who would keep a page drawing, and with other values for the given keys. */
export function quietClaims(test, values) {
  const game = scratch(test, "claims");
  cpSync(join(root, "games", "claims"), game, { recursive: true });
  let text = readFileSync(join(game, "game.toml"), "utf8");
  for (const [key, value] of Object.entries({ count: 0, ...values })) {
    text = text.replace(new RegExp(`^${key} = .*`, "m"), `${key} = ${JSON.stringify(value)}`);
  }
  writeFileSync(join(game, "game.toml"), text);
  return game;
}

/** A game's folder with these files in it. */
export function gameWith(test, files) {
  const game = scratch(test, "game");
  mkdirSync(game);
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(game, name), text);
  }
  return game;
}

/** Runs the program to its end, with nothing in its environment. */
export function trowel(words, input = "") {
  return spawnSync(program, words, { input, encoding: "utf8", env: {}, timeout: 60_000, maxBuffer: 1 << 28 });
}

/** What any program prints. It must succeed. */
export function linesFrom(command, ...words) {
  const options = { encoding: "utf8", stdio: "pipe", timeout: 60_000, maxBuffer: 1 << 28 };
  return execFileSync(command, words, options).trim().split("\n");
}

export function linesOf(operations) {
  return operations.map((operation) => `${JSON.stringify(operation)}\n`).join("");
}

export function answersIn(output) {
  return output
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** The answers to a script that the program understands. */
export function run(operations, world, game = "sandbox") {
  const { status, stdout, stderr } = trowel(["run", game, ...(world ? ["--world", world] : [])], linesOf(operations));
  assert.equal(status, 0, stderr + stdout);
  return answersIn(stdout);
}

export function partCount(world) {
  return run([{ op: "stats" }], world)[0].parts;
}

/** The objects with ids up to `lastId`, with undefined for each that is gone. */
export function objectsIn(world, lastId, game) {
  const questions = Array.from({ length: lastId }, (_, index) => ({ op: "get", id: index + 1 }));
  return run(questions, world, game).map((answer) => answer.object);
}

/** Starts the program, and kills it when the test ends if nothing has before. */
export function start(test, words, env = {}) {
  const child = spawn(program, words, { env });
  const exit = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  const stop = async (signal) => {
    child.kill(signal);
    return (await exit)[0];
  };
  test.after(async () => {
    await stop("SIGKILL");
    // A killed process has no exit status in which a sanitizer could complain.
    assert.doesNotMatch(output, /Sanitizer|runtime error/);
  });
  return {
    stdin: child.stdin,
    lines: createInterface({ input: child.stdout }),
    stop,
    output: () => output,
    id: child.pid,
  };
}

export function keyIn(link) {
  return link.trim().split("#key=")[1];
}

/** A running `trowel serve`, and the ways into it. */
export class Server {
  constructor(process, world, link) {
    Object.assign(this, process, { world, link, url: link.split("#")[0], port: Number(new URL(link).port) });
  }

  async ask(method, route, { body, cookie = "" } = {}) {
    const response = await fetch(`http://127.0.0.1:${this.port}/${route}`, {
      method,
      body: JSON.stringify(body),
      headers: { cookie },
    });
    const header = response.headers.get("set-cookie");
    return { status: response.status, body: await response.json(), header, cookie: header?.split(";")[0] };
  }

  join(body, cookie) {
    return this.ask("POST", "join", { body, cookie });
  }

  /** From the command line. */
  newLink(...words) {
    return trowel(["link", "--world", this.world, ...words]).stdout.trim();
  }

  backendKey() {
    this.key ??= trowel(["key", "--world", this.world]).stdout.trim();
    return this.key;
  }

  /** The answers to operations that the game's backend sends. */
  async run(operations) {
    // While a test is blocked on a slow command, fetch cannot see the server close an idle connection, and reuses it.
    const headers = { authorization: `Bearer ${this.backendKey()}`, connection: "close" };
    const response = await fetch(`${this.url}run`, { method: "POST", headers, body: linesOf(operations) });
    assert.equal(response.status, 200);
    return answersIn(await response.text());
  }

  /** Of the owner, or else of the player of that name, who is invited if they are new. */
  async cookieOf(name) {
    const link = name === undefined ? this.newLink() : this.newLink(`--player=${name}`) || this.newLink("--invite");
    const { cookie, body } = await this.join({ key: keyIn(link), name: name ?? "Olive" });
    assert.ok(cookie, body.line);
    return cookie;
  }
}

/** A test's server is killed before its pages close, and they may still be fetching from it. */
export const portsOfEndedTests = new Set();

export async function serve(test, world, { game = "sandbox", port = 0, env = {}, words = [] } = {}) {
  let server = null;
  test.after(() => portsOfEndedTests.add(server?.port));
  const process = start(
    test,
    ["serve", game, "--port", `${port}`, ...(world ? ["--world", world] : []), ...words],
    env,
  );
  for await (const line of process.lines) {
    const link = line.match(/^Build at (\S+)/);
    if (link) {
      server = new Server(process, world, link[1]);
      portsOfEndedTests.delete(server.port);
      return server;
    }
  }
  assert.fail(`the server printed no link: ${process.output()}`);
}
