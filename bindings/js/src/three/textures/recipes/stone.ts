import { clouds, fraction, grit, luckAt, mix, noise, ramp, reroll, vein, wrapped } from "../noise.ts";
import { cells, hexagonInset, type Patch, shards } from "../patterns.ts";
import type { Recipes } from "../recipe.ts";

/** A plane through the patch's middle, tilted its own way. */
function facet({ luck, x, y }: Patch): number {
  return x * (2 * luck - 1) + y * (2 * reroll(luck) - 1);
}

export const stone: Recipes = {
  marble: {
    tint: 0xe9e6e0,
    tile: 6,
    gloss: 0.8,
    accent: 0x6c6a70,
    texel(u, v) {
      const swirl = clouds(u, v, 3, 3, 5);
      const bold = Math.sin(2 * Math.PI * (2 * u + v) + 2.8 * swirl);
      const fine = Math.sin(2 * Math.PI * (u + 3 * v) + 4.5 * clouds(v, u, 4, 4, 4));
      const strength = 0.65 + 0.5 * noise(u, v, 5);
      return {
        shade: 1 + 0.04 * swirl - 0.09 * vein(bold, 0.7),
        height: 0,
        accent: strength * Math.max(0.85 * vein(bold, 0.13), 0.5 * vein(fine, 0.12)),
      };
    },
  },

  granite: {
    tint: 0xa89890,
    tile: 2,
    gloss: 0.45,
    accent: 0x26242a,
    texel(u, v) {
      const { luck } = cells(u + 0.004 * noise(u, v, 70), v, 52);
      return {
        shade: 0.86 + 0.24 * reroll(luck) + 0.22 * ramp(0.86, 0.9, luck) + 0.05 * noise(u, v, 9) + 0.06 * grit(u, v),
        height: 0.0008 * luck,
        accent: 0.62 * ramp(0.17, 0.06, luck),
      };
    },
  },

  basalt: {
    tint: 0x4e4e54,
    gloss: 0.2,
    texel(u, v) {
      const rough = clouds(u, v, 14);
      const inset = hexagonInset(u + 0.014 * noise(u, v, 6), v + 0.014 * noise(v, u, 5), 5, 3) + 0.012 * rough;
      const pores = ramp(0.5, 0.8, noise(u, v, 64));
      const swell = noise(u, v, 5, 6);
      return {
        shade: mix(0.5, 1 + 0.16 * swell, ramp(0, 0.045, inset)) + 0.09 * rough - 0.25 * pores + 0.05 * grit(u, v),
        height: (0.04 + 0.02 * swell) * ramp(0, 0.1, inset) + 0.01 * rough - 0.006 * pores,
        accent: 0,
      };
    },
  },

  slate: {
    tint: 0x5d6670,
    gloss: 0.35,
    texel(u, v) {
      const depth = 4.5 * clouds(u + 0.04 * noise(u, v, 5), v, 2, 5, 5);
      const sheet = Math.floor(depth);
      const ledge = ramp(0.8, 1, depth - sheet);
      const streaks = clouds(u, v, 10, 48, 2);
      return {
        shade: 0.92 + 0.16 * luckAt(sheet, 0) - 0.13 * ledge + 0.04 * streaks + 0.03 * grit(u, v),
        height: 0.012 * (sheet + ledge) + 0.002 * streaks,
        accent: 0,
      };
    },
  },

  limestone: {
    tint: 0xdcd2b4,
    accent: 0x9c8560,
    texel(u, v) {
      const beds = clouds(u, v, 4, 9, 5);
      const pits = ramp(0.5, 0.85, clouds(u, v, 22, 40, 2) + 0.25 * beds);
      return {
        shade: 1 + 0.07 * beds - 0.17 * pits + 0.03 * grit(u, v),
        height: 0.022 * beds - 0.012 * pits,
        accent: 0.2 * ramp(0, 0.8, clouds(v, u, 5, 3)),
      };
    },
  },

  sandstone: {
    tint: 0xcfa273,
    texel(u, v) {
      const level = v + 0.03 * clouds(u, v, 3, 4);
      const bed = luckAt(wrapped(Math.floor(14 * level), 14), 3);
      const ledge = ramp(0, 0.18, fraction(14 * level)) * ramp(1, 0.7, fraction(14 * level));
      const lines = clouds(u, level, 3, 44, 2);
      return {
        shade: 0.88 + 0.15 * bed + 0.05 * ledge + 0.07 * lines + 0.05 * grit(u, v),
        height: 0.016 * bed * ledge + 0.004 * lines + 0.006 * noise(u, v, 40),
        accent: 0,
      };
    },
  },

  rock: {
    tint: 0x7d7c7a,
    tile: 6,
    texel(u, v) {
      const crag = shards(u, v, 4, 5);
      const chip = cells(u, v, 13, 17);
      const rough = clouds(u, v, 12, 12, 4);
      const crack = ramp(0.035, 0, crag.inset) * ramp(-0.5, 0.3, noise(u, v, 5));
      return {
        shade: 0.92 + 0.14 * crag.luck + 0.06 * chip.luck + 0.1 * rough - 0.38 * crack + 0.04 * grit(u, v),
        height:
          0.36 * facet(crag) * ramp(0, 0.1, crag.inset) +
          0.07 * facet(chip) * ramp(0, 0.12, chip.inset) +
          0.022 * rough -
          0.03 * crack,
        accent: 0,
      };
    },
  },

  cracked_lava: {
    tint: 0x40302e,
    accent: 0xff5a0a,
    accentGlow: 1,
    texel(u, v) {
      const rough = clouds(u, v, 18);
      const gap = shards(u, v, 5, 5, 0.08).inset + 0.014 * rough - 0.018 * noise(u, v, 4);
      const crust = ramp(0, 0.16, gap);
      return {
        shade: 0.6 + 0.4 * crust + 0.2 * rough + 0.08 * grit(u, v),
        height: 0.06 * crust + 0.014 * rough,
        accent: 0.8 * ramp(0.05, -0.005, gap) + 0.2 * (1 - crust) ** 2,
      };
    },
  },

  concrete: {
    tint: 0xa3a3a0,
    texel(u, v) {
      const stains = clouds(u, v, 5, 5, 5);
      const holes = ramp(0.72, 0.9, noise(u, v, 56));
      return {
        shade: 1 + 0.065 * stains + 0.025 * noise(u, v, 30, 3) - 0.3 * holes + 0.055 * grit(u, v),
        height: 0.006 * stains - 0.008 * holes + 0.0008 * grit(u, v),
        accent: 0,
      };
    },
  },

  plaster: {
    tint: 0xe6d3b8,
    texel(u, v) {
      const coat = clouds(u + 0.04 * noise(u, v, 7), v, 7, 10, 4);
      const strokes = ramp(0, 0.12, coat) + ramp(0.35, 0.45, coat) + ramp(-0.4, -0.3, coat);
      return {
        shade: 1 + 0.014 * strokes + 0.02 * noise(u, v, 4) + 0.018 * grit(u, v),
        height: 0.005 * strokes + 0.006 * coat,
        accent: 0,
      };
    },
  },

  asphalt: {
    tint: 0x4b4d50,
    tile: 3,
    gloss: 0.15,
    accent: 0xb9b6ae,
    texel(u, v) {
      const chips = noise(u, v, 84);
      const wear = clouds(u, v, 4, 4, 4);
      const crack = vein(wear, 0.03) * ramp(0.1, 0.5, noise(v, u, 3));
      return {
        shade: 1 + 0.2 * chips + 0.06 * wear + 0.14 * grit(u, v) - 0.5 * crack,
        height: 0.005 * chips - 0.01 * crack,
        accent: 0.4 * ramp(0.55, 0.85, chips),
      };
    },
  },

  salt: {
    tint: 0xece8e6,
    gloss: 0.4,
    accent: 0xffffff,
    texel(u, v) {
      const crystal = cells(u, v, 44);
      const ridge = ramp(0.07, 0, cells(u, v, 4).inset + 0.03 * (crystal.luck - 0.5));
      return {
        shade: 0.93 + 0.09 * crystal.luck + 0.12 * ridge,
        height: 0.03 * ridge + 0.01 * facet(crystal),
        accent: 0.45 * ridge + 0.6 * ramp(0.95, 0.97, crystal.luck),
      };
    },
  },

  glacier: {
    tint: 0x7cc0e6,
    tile: 6,
    gloss: 0.6,
    accent: 0xf4fbff,
    texel(u, v) {
      const slab = shards(u, v, 7, 3);
      const frost = clouds(u, v, 12, 6, 4);
      const crevasse = ramp(0.05, 0, slab.inset);
      return {
        shade: 0.94 + 0.1 * slab.luck - 0.1 * crevasse + 0.03 * frost,
        height: 0.2 * facet(slab) * ramp(0, 0.2, slab.inset) + 0.16 * slab.inset + 0.012 * frost,
        accent: 0.8 * ramp(-0.4, 0.7, 0.5 * frost + slab.y) * (1 - crevasse),
      };
    },
  },
};
