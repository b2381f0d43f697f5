import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, trowel } from "./program.js";

/** A game with a piece for each of a folder's first models, in a category by the first word of its name. */
export function gameOfKit(test, folder, count = Number.POSITIVE_INFINITY) {
  const game = scratch(test, "kit");
  mkdirSync(game);
  for (const file of readdirSync(folder)) {
    copyFileSync(join(folder, file), join(game, file));
  }
  const files = readdirSync(folder).filter((file) => file.endsWith(".glb"));
  const tables = files.slice(0, count).map((file) => {
    const name = file.split(".")[0].toLowerCase();
    return `[pieces.${name}]\nmodel = "${file}"\ncategory = "${name.split("_")[0]}"\n`;
  });
  writeFileSync(join(game, "game.toml"), `[grid]\ncell_size = 4\n${tables.join("")}`);
  return game;
}

/** The game that `trowel kit` makes of a folder, or adds it to. */
export function madeByKit(test, folder, game = scratch(test, "keep")) {
  const { status, stdout, stderr } = trowel(["kit", folder, "--game", game]);
  assert.equal(status, 0, stderr);
  return { game, stdout, stderr, text: readFileSync(join(game, "game.toml"), "utf8") };
}
