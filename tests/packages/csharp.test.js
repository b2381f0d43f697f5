import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, globSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { linesFrom, root, scratch, serve } from "../support/program.js";

const packages = join(root, "build/packages");

async function expectToBuildInFort(t, play) {
  const server = await serve(t, scratch(t, "a.world"), { game: "fort" });
  const [{ pieces }] = await server.run([{ op: "stats" }]);
  assert.match(play(server.link), /The server answers Ok/);
  assert.equal((await server.run([{ op: "stats" }]))[0].pieces, pieces + 1);
}

test("the example, installed from the .nupkg, joins a served fort and builds", async (t) => {
  const project = scratch(t, "my game");
  cpSync(join(root, "examples/csharp"), project, { recursive: true });
  const env = { ...process.env, NUGET_PACKAGES: join(project, "..", "installed") };
  const dotnet = (...words) => execFileSync("dotnet", words, { cwd: project, env, encoding: "utf8", timeout: 120_000 });
  dotnet("restore", "--source", packages, "-p:NuGetAudit=false");
  await expectToBuildInFort(t, (link) => dotnet("run", "--no-restore", "--", link, "Ann"));

  const natives = globSync("bin/Debug/net8.0/runtimes/*/native/*", { cwd: project }).sort();
  assert.deepEqual(
    natives.map((path) => path.split("/").slice(4).join(" ")),
    ["linux-arm64 native libtrowel.so", "linux-x64 native libtrowel.so", "win-x64 native trowel.dll"],
  );
  for (const library of natives.slice(0, 2)) {
    const needs = linesFrom("patchelf", "--print-needed", join(project, library));
    assert.deepEqual(
      needs.filter((name) => !/^(ld-linux|lib(c|m|dl|rt|pthread|gcc_s)\.)/.test(name)),
      [],
    );
  }
});

test("the package for Unity has a .meta for each file, and its libraries play under Mono", async (t) => {
  const folder = scratch(t, "unity");
  mkdirSync(folder);
  execFileSync("tar", ["--extract", "--file", ...globSync(join(packages, "com.*.tgz")), "--strip-components=1"], {
    cwd: folder,
  });
  assert.equal(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).name, "com.trowel.core");
  const assets = globSync("**", { cwd: folder }).filter((path) => path !== "." && !path.endsWith(".meta"));
  assert.deepEqual(
    assets.filter((path) => !existsSync(join(folder, `${path}.meta`))),
    [],
  );

  const tests = join(folder, "Runtime/Tests.dll");
  cpSync(join(root, "build/csharp/bin/Tests/release/Tests.dll"), tests);
  const env = { ...process.env, LD_LIBRARY_PATH: join(folder, "Runtime/Plugins/Linux/x86_64") };
  await expectToBuildInFort(t, (link) =>
    execFileSync("mono", [tests, "example", link, "Ann"], { env, encoding: "utf8", timeout: 120_000 }),
  );
});
