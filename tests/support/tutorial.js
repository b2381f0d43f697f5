import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { program, root, scratch, serve } from "./program.js";

const page = readFileSync(join(root, "docs", "tutorial.md"), "utf8");
const samplesIn = (language) =>
  [...page.matchAll(new RegExp(`^\`{3}${language}\n(.*?)^\`{3}`, "gms"))].map(([, text]) => text);

/** Follows the tutorial's own samples, in a folder of its own. */
export class Tutorial {
  constructor(test, models) {
    this.test = test;
    this.game = scratch(test, "keep");
    this.world = join(dirname(this.game), "keep.world");
    this.commands = samplesIn("sh").map((line) => line.trim().split(" ").slice(1));
    symlinkSync(models, join(dirname(this.game), "dungeon-kit"));
  }

  /** Runs the next command, which must succeed with no warning. */
  runNext() {
    const { status, stdout, stderr } = spawnSync(program, this.commands.shift(), {
      cwd: dirname(this.game),
      encoding: "utf8",
    });
    assert.deepEqual([status, stderr.match(/warning.*/)], [0, null], stderr);
    return stdout;
  }

  /** The next command serves. It does so on loopback, and on any free port. */
  serveNext() {
    const words = this.commands.shift().map((word) => (word === "0.0.0.0" ? "127.0.0.1" : word));
    assert.deepEqual(words.slice(0, 4), ["serve", "keep", "--world", "keep.world"]);
    return serve(this.test, this.world, { game: this.game, words: words.slice(4) });
  }

  addPricesAndRule() {
    const [prices, ending, script] = samplesIn("toml");
    const file = join(this.game, "game.toml");
    let text = readFileSync(file, "utf8");
    for (const table of prices.trim().split("\n\n")) {
      text = text.replace(table.split("\n")[0], table);
    }
    writeFileSync(join(this.game, "rules.lua"), samplesIn("lua")[0]);
    writeFileSync(file, text);
    appendFileSync(file, `\n${ending.replace("[rules]\n", script)}`);
  }
}
