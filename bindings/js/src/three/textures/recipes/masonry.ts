import { clouds, fraction, grit, mix, noise, ramp, reroll } from "../noise.ts";
import { cells, courses } from "../patterns.ts";
import type { Recipes } from "../recipe.ts";

/** What is laid piece by piece. Joints fall on whole units, to suit parts that are sized in them. */
export const masonry: Recipes = {
  brick: {
    tint: 0xa2553f,
    hasJoints: true,
    accent: 0xbdb5a6,
    texel(u, v) {
      const { luck, inset } = courses(u, v, 4, 12);
      const rough = clouds(u, v, 24);
      const clay = ramp(0.045, 0.095, inset + 0.018 * rough);
      const fired = 0.82 + 0.34 * luck - 0.16 * ramp(0.85, 0.9, reroll(luck));
      return {
        shade: mix(0.88, fired + 0.09 * rough + 0.05 * grit(u, v), clay),
        height: 0.022 * ramp(0.03, 0.15, inset + 0.018 * rough) + 0.005 * rough,
        accent: (1 - clay) * (0.72 + 0.15 * grit(u, v)),
      };
    },
  },

  cobblestone: {
    tint: 0x8f8c82,
    accent: 0x4a443a,
    texel(u, v) {
      const { luck, inset, x, y } = cells(u, v, 6, 7, 0.16);
      const rough = clouds(u, v, 20);
      const dome = ramp(-0.08, 0.24, inset + 0.012 * rough);
      const stone = ramp(0.005, 0.05, inset + 0.012 * rough);
      const tilt = x * (luck - 0.5) + y * (reroll(luck) - 0.5);
      return {
        shade: mix(0.62, 0.84 + 0.32 * luck, dome) + 0.06 * rough + 0.04 * grit(u, v),
        height: stone * (0.075 * dome + 0.06 * tilt) + 0.005 * rough,
        accent: 0.72 * (1 - stone),
      };
    },
  },

  pavement: {
    tint: 0x9b9a92,
    hasJoints: true,
    texel(u, v) {
      const slab = courses(u, v, 2, 4);
      // Some slabs are cut in two.
      const { luck, inset } = slab.luck < 0.5 ? slab : courses(u + 0.25 * Math.floor(4 * v), v, 4, 4, 0);
      const rough = clouds(u, v, 12, 12, 4);
      const face = ramp(0.008, 0.04, inset + 0.008 * rough);
      return {
        shade: mix(0.52, 0.91 + 0.18 * reroll(luck), face) + 0.05 * rough + 0.04 * grit(u, v),
        height: 0.025 * ramp(0, 0.07, inset + 0.012 * rough) + 0.006 * rough,
        accent: 0,
      };
    },
  },

  ceramic_tiles: {
    tint: 0x5aa9b5,
    tile: 2,
    hasJoints: true,
    accent: 0xe4e0d6,
    gloss: 0.85,
    texel(u, v) {
      const { luck, inset, x, y } = courses(u, v, 4, 4, 0);
      const glaze = noise(u, v, 9);
      return {
        shade: 0.93 + 0.14 * luck + 0.025 * glaze,
        height:
          ramp(0.02, 0.09, inset) * (0.014 + 0.015 * (x * (luck - 0.5) + y * (reroll(luck) - 0.5)) + 0.002 * glaze),
        accent: 0.92 * ramp(0.04, 0.025, inset),
      };
    },
  },

  clay_roof_tiles: {
    tint: 0xc8623f,
    hasJoints: true,
    gloss: 0.2,
    texel(u, v) {
      const barrel = Math.abs(Math.sin(8 * Math.PI * u)) ** 0.8;
      // Each tile's lower end bulges over the one below.
      const { luck, y } = courses(u, v + 0.022 * barrel, 8, 6, 0);
      const weather = clouds(u, v, 16, 8);
      const lit = mix(1, 0.5, ramp(0.24, 0.5, y)) * mix(0.55, 1, ramp(0, 0.6, barrel));
      return {
        shade: lit * (0.88 + 0.24 * luck + 0.06 * weather + 0.025 * grit(u, v) + 0.1 * ramp(-0.4, -0.5, y)),
        height: 0.12 * barrel + 0.05 * (0.5 - y) * ramp(-0.5, -0.42, y),
        accent: 0,
      };
    },
  },

  roof_shingles: {
    tint: 0x59616e,
    hasJoints: true,
    texel(u, v) {
      const { luck, x, y } = courses(u, v, 6, 8);
      const lowerEnd = 0.1 * reroll(luck) + 0.12 * ramp(0.34, 0.52, Math.abs(x));
      const shingle = ramp(0.5, 0.455, Math.abs(x)) * ramp(lowerEnd - 0.03, lowerEnd + 0.04, fraction(y + 0.5));
      const streaks = clouds(u, v, 48, 10, 2);
      const face = (0.85 + 0.3 * luck + 0.06 * streaks + 0.07 * grit(u, v)) * mix(1, 0.72, ramp(0.1, 0.5, y));
      return { shade: mix(0.46, face, shingle), height: 0.03 * shingle * (0.7 - y) + 0.002 * streaks, accent: 0 };
    },
  },
};
