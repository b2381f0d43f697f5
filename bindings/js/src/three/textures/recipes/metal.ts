import { clouds, fraction, grit, noise, ramp, reroll } from "../noise.ts";
import { cells, type Patch } from "../patterns.ts";
import type { Recipes } from "../recipe.ts";

/** A flat facet that meets its neighbours in a crease. */
function crumple({ luck, x, y, inset }: Patch): number {
  return (x * (luck - 0.5) + y * (reroll(luck) - 0.5)) * ramp(0, 0.06, inset) + 0.5 * inset;
}

export const metal: Recipes = {
  metal: {
    tint: 0xaab2ba,
    hasGrain: true,
    gloss: 0.6,
    metalness: 0.85,
    texel(u, v) {
      const brushing = noise(u, v, 4, 170) + 0.6 * noise(u, v, 9, 90);
      return { shade: 1 + 0.04 * brushing + 0.04 * noise(u, v, 2, 7), height: 0.0005 * brushing, accent: 0 };
    },
  },

  diamond_plate: {
    tint: 0xb0b6bc,
    tile: 2,
    hasJoints: true,
    gloss: 0.6,
    metalness: 0.8,
    texel(u, v) {
      const leansLeft = (Math.floor(6 * u) + Math.floor(6 * v)) % 2 === 0;
      const x = (fraction(6 * u) - 0.5) * (leansLeft ? -1 : 1);
      const y = fraction(6 * v) - 0.5;
      const inset = 0.19 * (1 - ((x + y) / 0.86) ** 2) - Math.abs(x - y);
      const tread = ramp(-0.02, 0.12, inset);
      return {
        shade: 1 + 0.2 * tread - 0.2 * ramp(0.09, 0, Math.abs(inset + 0.02)) + 0.05 * clouds(u, v, 4, 12),
        height: 0.02 * tread,
        accent: 0,
      };
    },
  },

  corroded_metal: {
    tint: 0x7d929c,
    gloss: 0.5,
    metalness: 0.7,
    accent: 0x8c4520,
    texel(u, v) {
      const scale = clouds(u, v, 36, 36, 2);
      const decay = clouds(u, v, 5, 4, 4) + 0.18 * scale;
      const rust = ramp(-0.06, 0.1, decay);
      const runs = 0.45 * ramp(-0.7, 0.3, decay + 0.4 * noise(u, v, 40, 3));
      return {
        shade: 1 + rust * (0.22 * scale + 0.1 * grit(u, v) - 0.3 * ramp(0.25, 0.7, decay)),
        height: rust * (0.006 * scale - 0.006),
        accent: Math.max(0.95 * rust, runs),
      };
    },
  },

  foil: {
    tint: 0xb8bec6,
    gloss: 0.85,
    metalness: 1,
    texel(u, v) {
      const fold = cells(u, v, 7, 8);
      const wrinkle = cells(u, v, 17, 15);
      return { shade: 0.95 + 0.1 * fold.luck, height: 0.11 * crumple(fold) + 0.03 * crumple(wrinkle), accent: 0 };
    },
  },
};
