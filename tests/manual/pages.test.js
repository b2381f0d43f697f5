import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gameWith, root, run, trowel } from "../support/program.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const pages = globSync(["*.md", "docs/*.md", "examples/*.md", "bindings/{js,csharp}/*.md"], { cwd: root });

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
  const files = globSync(
    [
      "examples/*.{c,cpp,txt}",
      "examples/{three,served,csharp}/*.{ts,cs}",
      "tests/manual/samples*",
      "tests/csharp/*.cs",
    ],
    { cwd: root },
  );
  const sources = files.map((file) => unindented(read(file)));
  for (const { page, text } of samplesIn("cpp", "c", "cmake", "js", "ts", "csharp")) {
    assert.ok(
      sources.some((source) => source.includes(unindented(text))),
      `${page} has:\n${text}`,
    );
  }
});

/** A sample of a game file, with the sample of Lua that is on its page. */
function gameOf(t, { page, text }) {
  return gameWith(t, { "game.toml": text, "rules.lua": samplesIn("lua").find((lua) => lua.page === page)?.text ?? "" });
}

test("the sample of Lua plays as its page says", (t) => {
  const game = gameOf(
    t,
    samplesIn("toml").find(({ page }) => page.endsWith("rules-in-lua.md")),
  );
  const well = (x) => ({ op: "place", as: "ann", piece: "well", cell: [x, 0, 0] });
  const drawing = Array(4).fill({ op: "act", as: "ann", verb: "draw", id: 1 });
  const water = { op: "get_trait", player: "ann", name: "water" };
  const answers = run(
    [{ op: "join", player: "ann" }, well(0), well(2), well(4), ...drawing, { op: "step", ticks: 3600 }, water],
    null,
    game,
  );
  assert.deepEqual(
    answers.flatMap(({ detail, value }) => detail ?? value ?? []),
    ["Too near another well", "The well is dry", 4],
  );
});

test("each sample of a game file has no mistake", (t) => {
  for (const sample of samplesIn("toml")) {
    const game = gameOf(t, sample);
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
