// Runs clang-tidy on the C++ sources, a folder at a time. Run by ./dev lint. Arguments pick the folders that hold them.
//
// The build compiles a folder as one unit that includes its files. Some checks look only at a unit's main file, so here
// the files are pasted into it instead, and each finding is given its own file and line again.

import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, resolve } from "node:path";

interface Command {
  directory: string;
  file: string;
  command: string;
}

interface Unit extends Command {
  sources: string[];
  extraArguments: string[];
}

/** A macro between two files starts the check for repeated includes afresh. */
const separator = "#define TROWEL_NEXT_FILE\n#undef TROWEL_NEXT_FILE\n";
const folder = resolve("build/tidy");
const read = (path: string): string => readFileSync(path, "utf8");

function unitsOf(build: string, extraArguments: string[]): Unit[] {
  return (JSON.parse(read(`${build}/compile_commands.json`)) as Command[]).map((command) => {
    const included = command.file.includes("/Unity/") ? [...read(command.file).matchAll(/^#include "(.*)"/gm)] : [];
    const sources = included.length > 0 ? included.map(([, path = ""]) => path) : [command.file];
    return { ...command, sources, extraArguments };
  });
}

function allUnits(): Unit[] {
  // The toolchain's g++ looks in that folder unasked, so CMake leaves it out of the commands.
  const native = unitsOf("build", [
    `-idirafter${process.env.CONDA_PREFIX}/include`,
    "-Wno-unknown-warning-option",
    "-Wno-unused-command-line-argument",
  ]);
  // Emscripten's compiler is a wrapper that adds these, which clang-tidy cannot know.
  const sysroot = `${execFileSync("em-config", ["CACHE"], { encoding: "utf8" }).trim()}/sysroot`;
  const wasm = unitsOf("build/wasm", [
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/c++/v1`,
    `-isystem${sysroot}/include/compat`,
  ]);
  // Of the units that several targets compile, the last is kept.
  const distinct = new Map([...wasm, ...native].map((unit) => [unit.sources.join(), unit]));
  const wanted = process.argv.length > 2 ? process.argv.slice(2) : [""];
  return [...distinct]
    .filter(([sources]) => !sources.includes("/tests/release/frozen/") && wanted.some((part) => sources.includes(part)))
    .map(([, unit]) => unit);
}

/** Where a line of the pasted file came from. */
function originOf(unit: Unit, line: number): string {
  for (const source of unit.sources) {
    const length = (read(source) + separator).split("\n").length - 1;
    if (line <= length) {
      return `${source}:${line}`;
    }
    line -= length;
  }
  return `${unit.file}:${line}`;
}

function tidy(unit: Unit, index: number): Promise<void> {
  const [first = ""] = unit.sources;
  const own = `${folder}/${index}`;
  const file = `${own}/unit${first.endsWith(".c") ? ".c" : ".cpp"}`;
  const command = [
    unit.command.replace(unit.file, file),
    ...unit.sources.map((source) => `"-iquote${dirname(source)}"`),
    ...unit.extraArguments,
  ].join(" ");
  mkdirSync(own, { recursive: true });
  writeFileSync(file, unit.sources.map((source) => read(source) + separator).join(""));
  writeFileSync(`${own}/compile_commands.json`, JSON.stringify([{ directory: unit.directory, file, command }]));
  const config = first.startsWith(resolve("tests")) ? ["--config-file=tests/.clang-tidy"] : [];
  return new Promise((done) => {
    execFile(
      "clang-tidy",
      ["--quiet", ...config, "-p", own, file],
      { maxBuffer: Infinity },
      (failure, findings, log) => {
        if (failure !== null) {
          process.exitCode = 1;
          console.error(
            (findings || log).replace(/^\S*\/unit\.c(?:pp)?:(\d+)/gm, (_, line: string) =>
              originOf(unit, Number(line)),
            ),
          );
        }
        done();
      },
    );
  });
}

const queue = allUnits().entries();
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (const [index, unit] of queue) {
      await tidy(unit, index);
    }
  }),
);
