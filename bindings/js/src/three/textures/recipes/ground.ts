import { clouds, grit, mix, noise, ramp, reroll, vein } from "../noise.ts";
import { cells, strewn } from "../patterns.ts";
import type { Recipes } from "../recipe.ts";

export const ground: Recipes = {
  grass: {
    tint: 0x5f9a3e,
    accent: 0xc4c860,
    texel(u, v) {
      const blade = strewn(u, v, 19, 0.11) ?? strewn(u, v, 26, 0.15) ?? strewn(u, v, 33, 0.22);
      const patches = clouds(u, v, 6, 6, 2);
      if (blade === null) {
        return { shade: 0.74 + 0.07 * patches + 0.08 * grit(u, v), height: 0, accent: 0 };
      }
      return {
        shade: 0.88 + 0.24 * blade.luck + 0.12 * blade.x + 0.07 * patches,
        height: 0.007 * blade.inset,
        accent: 0.22 * ramp(0.6, 1.2, reroll(blade.luck) + 0.3 * patches),
      };
    },
  },

  leafy_grass: {
    tint: 0x4f9140,
    gloss: 0.2,
    accent: 0xb9cc52,
    texel(u, v) {
      const upper = strewn(u, v, 11, 0.46);
      const leaf = upper ?? strewn(u, v, 16, 0.55);
      if (leaf === null) {
        return { shade: 0.55, height: 0, accent: 0 };
      }
      const light = upper === null ? 0.72 + 0.16 * leaf.luck : 0.92 + 0.26 * leaf.luck;
      return {
        shade: light * mix(0.8, 1, ramp(0, 0.35, leaf.inset)) + 0.08 * leaf.x + 0.1 * vein(leaf.y, 0.13),
        height: 0.022 * leaf.inset + 0.012 * Math.abs(leaf.y),
        accent: upper === null ? 0 : 0.22 * ramp(0.5, 1, reroll(leaf.luck)),
      };
    },
  },

  pebble: {
    tint: 0x9a958c,
    gloss: 0.25,
    accent: 0x8a6a48,
    texel(u, v) {
      const { luck, inset, x, y } = cells(u, v, 15, 15, 0.3);
      const round = Math.min(inset, 0.5 * (0.62 - Math.sqrt(x * x + y * y)));
      const dome = Math.sqrt(ramp(-0.02, 0.3, round));
      return {
        shade: mix(0.5, 0.8 + 0.45 * luck, ramp(-0.02, 0.08, round)) + 0.05 * grit(u, v),
        height: 0.05 * dome,
        accent: 0.4 * ramp(0.55, 1, reroll(luck)) * dome,
      };
    },
  },

  sand: {
    tint: 0xe0c890,
    texel(u, v) {
      const phase = 2 * Math.PI * (14 * v + u) + 5.5 * clouds(u, v, 3, 4, 2);
      const ripple = Math.sin(phase + 0.5 * Math.cos(phase)) * (0.75 + 0.4 * noise(u, v, 5));
      return { shade: 1 + 0.02 * ripple + 0.07 * grit(u, v), height: 0.009 * ripple + 0.001 * grit(v, u), accent: 0 };
    },
  },

  snow: {
    tint: 0xf2f7fc,
    gloss: 0.25,
    accent: 0xb4cdf0,
    texel(u, v) {
      const drifts = clouds(u, v, 3, 4, 3);
      return {
        shade: 1 + 0.02 * grit(u, v) + 0.2 * ramp(0.97, 1, grit(v, u, 192)),
        height: 0.08 * drifts + 0.002 * noise(u, v, 80),
        accent: 0.3 * ramp(0.3, -0.8, drifts),
      };
    },
  },

  mud: {
    tint: 0x6b4f38,
    gloss: 0.5,
    texel(u, v) {
      const lumps = clouds(u + 0.03 * noise(u, v, 8), v, 6, 7, 4);
      const dry = ramp(-0.25, 0, lumps);
      return {
        shade: 0.8 + 0.2 * dry + 0.13 * lumps + 0.04 * dry * grit(u, v),
        height: dry * (0.065 * (lumps + 0.25) + 0.003 * noise(u, v, 50)),
        accent: 0,
      };
    },
  },

  ground: {
    tint: 0x8a6b48,
    accent: 0xa39c8e,
    texel(u, v) {
      const { luck, x, y } = cells(u, v, 20);
      const clods = clouds(u, v, 10, 10, 4);
      const stone = ramp(0, 0.1, luck - 0.62 - Math.sqrt(x * x + 1.6 * y * y) + 0.1 * clods);
      return {
        shade: 1 + 0.14 * clods + 0.09 * grit(u, v),
        height: 0.026 * clods + 0.02 * stone + 0.001 * grit(v, u),
        accent: 0.65 * stone,
      };
    },
  },
};
