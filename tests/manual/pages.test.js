import assert from "node:assert/strict";
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root, scratch, trowel } from "../support/program.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const pages = globSync(["*.md", "docs/*.md", "examples/*.md", "bindings/js/*.md"], { cwd: root });

function samplesIn(...languages) {
  const samples = pages.flatMap((page) =>
    [...read(page).matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, text]) => ({ page, language, text })),
  );
  const wanted = samples.filter(({ language }) => languages.includes(language));
  assert.ok(wanted.length > 0, `no sample is in ${languages}`);
  return wanted;
}

test("each sample of code is taken from a file that the tests compile and run", () => {
  const unindented = (text) => text.replace(/^ +/gm, "");
  const files = globSync(["examples/*.{c,cpp,txt}", "examples/three/*.ts", "tests/manual/samples*"], { cwd: root });
  const sources = files.map((file) => unindented(read(file)));
  for (const { page, text } of samplesIn("cpp", "c", "cmake", "js", "ts")) {
    assert.ok(
      sources.some((source) => source.includes(unindented(text))),
      `${page} has:\n${text}`,
    );
  }
});

test("each sample of a game file has no mistake", (t) => {
  for (const { text } of samplesIn("toml")) {
    const game = scratch(t, "game");
    mkdirSync(game);
    writeFileSync(join(game, "game.toml"), text);
    const { status, stdout, stderr } = trowel(["check", game]);
    assert.equal(status, 0, stdout + stderr);
  }
});

test("the sample of trowel run is answered as it shows", () => {
  const { text } = samplesIn("console").find((sample) => sample.text.includes("trowel run\n"));
  const starting = (start) => text.split("\n").filter((line) => line.startsWith(start));
  assert.deepEqual(trowel(["run"], starting('{"op"').join("\n")).stdout.trim().split("\n"), starting('{"ok"'));
});

test("each link leads to a file, and to a heading that it has", () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const page of pages) {
    for (const [link, path, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = path === "" ? page : join(dirname(page), path);
      assert.ok(existsSync(join(root, target)), `${page} has ${link}`);
      const headings = anchor === "" ? [""] : [...read(target).matchAll(/^#+ (.*)/gm)].map((match) => match[1]);
      assert.ok(headings.map(anchorOf).includes(anchor), `${page} has ${link}`);
    }
  }
});
