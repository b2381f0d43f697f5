// The builds for Windows and Arm, under Wine and qemu. Their own tests run before this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { functionsDeclaredIn } from "../support/c-library.js";
import { linesFrom, root } from "../support/program.js";

const inRoot = (path) => join(root, path);
const sysroot = inRoot(".pixi/envs/arm/aarch64-conda-linux-gnu/sysroot");

for (const words of [[], ["support"]]) {
  test(`${["trowel_digest", ...words].join(" ")} has the same bits on Windows and with NEON`, () => {
    const digestOf = (...command) =>
      execFileSync(command[0], [...command.slice(1), ...words], { encoding: "utf8" }).trim();
    const outcome = digestOf(inRoot("build/bin/trowel_digest")).replace(/^\w+/, "");
    assert.equal(digestOf("wine", inRoot("build/windows/bin/trowel_digest.exe")), `sse2${outcome}`);
    assert.equal(digestOf("qemu-aarch64", "-L", sysroot, inRoot("build/arm/bin/trowel_digest")), `neon${outcome}`);
  });
}

test("the DLL exports just the header's functions, and needs only Windows' own DLLs", () => {
  const objdump = inRoot(".pixi/envs/windows/bin/x86_64-w64-mingw32-objdump");
  const headers = linesFrom(objdump, "-p", inRoot("build/windows/bin/trowel.dll")).join("\n");
  const imports = [...headers.matchAll(/DLL Name: (.*)/g)].map(([, name]) => name);
  assert.deepEqual(
    imports.filter((name) => !name.startsWith("api-ms-win-crt-")),
    ["KERNEL32.dll"],
  );
  const names = headers.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0];
  const exported = [...names.matchAll(/^\s+\[.* (\S+)$/gm)].map(([, name]) => name);
  assert.deepEqual(exported.sort(), functionsDeclaredIn(inRoot("bindings/c/include/trowel.h")));
});

test("the example in C prints the same through the DLL", () => {
  process.env.WINEPATH = inRoot("build/windows/bin");
  const printed = linesFrom("wine", inRoot("build/windows/tests/examples/hut.exe")).map((line) => line.trimEnd());
  assert.deepEqual(printed, linesFrom(inRoot("build/tests/examples/hut")));
});

test("the C++ headers compile after windows.h", () => {
  const headers = ["windows.h", ...globSync("trowel/*/*.hpp", { cwd: inRoot("include") })];
  const flags = [
    "-std=c++20",
    "-DNOMINMAX",
    "-Iinclude",
    "-Ibuild/windows/libraries/include",
    "-fsyntax-only",
    "-xc++",
    "-",
  ];
  const input = headers.map((header) => `#include <${header}>\n`).join("");
  assert.ok(headers.length > 50);
  execFileSync(inRoot(".pixi/envs/windows/bin/x86_64-w64-mingw32-g++"), flags, { cwd: root, input });
});
