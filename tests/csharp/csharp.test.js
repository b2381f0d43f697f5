// The C# binding, under the runtime that TROWEL_RUNTIME names: dotnet, or mono.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { createRoom } from "trowel";
import { declarations, isPlain, publicNameOf, structs } from "../../scripts/csharp/names.ts";
import { answersIn, gameWith, linesFrom, linesOf, partCount, root, scratch, serve, start } from "../support/program.js";
import * as seeded from "../support/seeded-commands.js";
import { game, lineOf, play, seededSteps } from "./sequence.js";

const runtime = process.env.TROWEL_RUNTIME ?? "dotnet";
const assembly = join(root, "build/csharp/bin/Tests/release/Tests.dll");
const env = { ...process.env, LD_LIBRARY_PATH: join(root, "build/bindings/c"), LC_ALL: "C.UTF-8" };
const read = (path) => readFileSync(join(root, path), "utf8");

function output(...words) {
  const { status, stdout, stderr } = spawnSync(runtime, [assembly, ...words], {
    env,
    encoding: "utf8",
    timeout: 120_000,
  });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

test("the raw declarations are up to date, and the binding wraps each function", () => {
  const fresh = execFileSync("node", [join(root, "scripts/csharp/generate.ts")], { encoding: "utf8" });
  assert.ok(fresh === read("bindings/csharp/Generated.cs"), "run ./dev generate");
  const files = globSync("bindings/csharp/**/*.cs", { cwd: root }).filter((file) => !file.endsWith("Generated.cs"));
  const used = new Set(files.flatMap((file) => read(file).match(/\btrowel_\w+/g) ?? []));
  const unused = declarations.filter(({ kind, variable }) => kind === "function" && !used.has(variable.name));
  // Each of these has a fuller counterpart.
  assert.deepEqual(
    unused.map(({ variable }) => variable.name),
    ["trowel_world_role", "trowel_world_palette_name", "trowel_world_line", "trowel_transaction_set_trait"],
  );
});

test("each struct has the size and the offsets that the C compiler gives it", (t) => {
  const printing = [...structs.values()].map((struct) => {
    const numbers = [
      `sizeof(${struct.name})`,
      ...struct.members.map(({ name }) => `offsetof(${struct.name}, ${name})`),
    ];
    return `printf("${isPlain(struct) ? publicNameOf(struct) : struct.name}${" %zu".repeat(numbers.length)}\\n", ${numbers});`;
  });
  const [source, program] = [scratch(t, "layouts.c"), scratch(t, "layouts")];
  writeFileSync(source, `#include <stdio.h>\n#include <trowel.h>\nint main(void) {\n${printing.join("\n")}\n}\n`);
  execFileSync("gcc", ["-I", join(root, "bindings/c/include"), "-o", program, source]);
  assert.equal(structs.size, read("bindings/c/include/trowel.h").match(/^typedef struct \w+ \{/gm).length);
  assert.deepEqual(output("layouts").trim().split("\n").sort(), linesFrom(program).sort());
});

test("the binding's own tests pass", () => {
  const declared = globSync(join(root, "tests/csharp/*Tests.cs")).flatMap((file) =>
    readFileSync(file, "utf8").match(/public static void/g),
  );
  assert.equal(output().match(/^ok /gm).length, declared.length);
});

test("the seeded commands that native and WebAssembly agree on have the same answers and world in C#", async (t) => {
  for (const seed of [1, 2]) {
    const { room, lines, answers } = await seeded.playSeededCommands(seed);
    const folder = gameWith(t, { "lines.jsonl": linesOf(lines) });
    const printed = answersIn(output("script", join(seeded.game, "game.toml"), join(folder, "lines.jsonl")));
    assert.deepEqual(printed, [...answers, ...answersIn(room.save())]);
  }
});

test("seeded aims and drags end in the same world natively, in WebAssembly and through C#'s typed methods", async (t) => {
  const steps = seededSteps(3000);
  const folder = gameWith(t, { "game.toml": game, "steps.txt": steps.map(lineOf).join("\n") });
  const native = start(t, ["run", folder]);
  const answers = native.lines[Symbol.asyncIterator]();
  const askNative = async (operation) => {
    native.stdin.write(`${JSON.stringify(operation)}\n`);
    return JSON.parse((await answers.next()).value);
  };
  const room = await createRoom({ game });
  t.after(() => room.dispose());
  const queries = {
    aim_part: ({ shape, size, ...ray }) => room.world.aimPart(ray, { shape, size }),
    aim_piece: ({ piece, turns, ...ray }) => room.world.aimPiece(ray, piece, turns),
    drag: ({ id, grab, ...ray }) => room.world.object(id) && { offset: room.world.drag([id], grab, ray) },
  };
  const askWasm = ({ op, ...fields }) => (queries[op] ?? room.commands[op.replace("_p", "P")])(fields) ?? {};
  for (const step of steps) {
    await play(step, askNative);
    await play(step, askWasm);
  }
  assert.ok((await askNative({ op: "export", path: join(folder, "native.jsonl") })).ok);
  const saved = room.save();
  assert.ok(saved.match(/restore_part/g).length > 500 && saved.match(/restore_piece/g).length > 50);
  // A save spells out each piece's slots, and an export does not.
  assert.ok(readFileSync(join(folder, "native.jsonl"), "utf8") === saved.replace(/,"slot":.*\]/g, ""), "natively");
  assert.ok(output("sequence", join(folder, "game.toml"), join(folder, "steps.txt")) === saved, "in C#");
});

test("the example joins a served fort, and builds", async (t) => {
  const server = await serve(t, scratch(t, "a.world"), { game: "fort" });
  const [{ pieces }] = await server.run([{ op: "stats" }]);
  assert.match(output("example", server.link, "Ann"), /^Ann is in Fort, with .*200 wood.*The server answers Ok/s);
  assert.equal((await server.run([{ op: "stats" }]))[0].pieces, pieces + 1);
});

test("a connection comes back after a kill, and ends when another world is served", { timeout: 120_000 }, async (t) => {
  const [folder, world] = [gameWith(t, { "game.toml": "" }), scratch(t, "a.world")];
  let server = await serve(t, world, { game: folder });
  const child = spawn(runtime, [assembly, "reconnect", server.link], { env, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const next = async () => (await lines.next()).value;
  assert.equal(await next(), "no-name no-link bad-link");
  for (const nextWorld of [world, world, scratch(t, "b.world")]) {
    assert.equal(await next(), "answered Ok 10000");
    await server.stop("SIGKILL");
    server = await serve(t, nextWorld, { game: folder, port: server.port });
  }
  assert.match(await next(), /link|Another world/);
  assert.equal(partCount(world), 30_000);
});
