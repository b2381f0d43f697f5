import assert from "node:assert/strict";
import { test } from "node:test";
import { recipes } from "../../bindings/js/src/three/textures/recipes.ts";

const points = Array.from({ length: 300 }, (_, index) => [(index + 0.37) / 300, (0.13 + index * Math.SQRT2) % 1]);

test("no tile has a seam: each surface repeats itself one tile along and one tile up", () => {
  for (const [name, { texel }] of Object.entries(recipes).filter(([, recipe]) => recipe.texel)) {
    for (const [u, v] of points) {
      for (const [key, value] of Object.entries(texel(u, v))) {
        const repeats = [texel(u + 1, v), texel(u, v + 1)].every((next) => Math.abs(next[key] - value) < 1e-6);
        assert.ok(repeats, `the ${key} of ${name} at ${u}, ${v}`);
      }
    }
  }
});
