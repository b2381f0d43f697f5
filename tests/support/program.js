import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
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

/** Runs the program to its end, with nothing in its environment. */
export function trowel(words, input = "") {
  return spawnSync(program, words, { input, encoding: "utf8", env: {}, timeout: 60_000, maxBuffer: 1 << 28 });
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
  const child = spawn(program, words, { env, stdio: ["pipe", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const stop = async (signal) => {
    child.kill(signal);
    return (await exit)[0];
  };
  test.after(() => stop("SIGKILL"));
  return { stdin: child.stdin, lines: createInterface({ input: child.stdout }), stop };
}

export async function serve(test, world, { game = "sandbox", port = 0, env = {} } = {}) {
  const { lines, stop } = start(test, ["serve", game, "--port", `${port}`, ...(world ? ["--world", world] : [])], env);
  for await (const line of lines) {
    const link = line.match(/http:\/\/\S+/);
    if (link) {
      return { url: link[0], port: Number(new URL(link[0]).port), stop };
    }
  }
  assert.fail("the server printed no link");
}
