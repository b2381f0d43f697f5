import { clouds, noise, ramp, vein } from "../noise.ts";
import { cells, hexagonInset, shards } from "../patterns.ts";
import type { Recipes } from "../recipe.ts";

/** What gives light, or lets it in. */
export const luminous: Recipes = {
  neon: { tint: 0xff2fa0, glow: 1 },

  glass: {
    tint: 0x9bd8f5,
    gloss: 1,
    clarity: 0.62,
    accent: 0xffffff,
    accentGlow: 0.4,
    texel(u, v) {
      // Slanting gleams, without which a pane that reflects only clear sky would not read as glass.
      const gleams = ramp(0.25, 0.4, noise(0.5, 2 * u - v, 1, 7));
      return { shade: 1, height: 0.004 * noise(u, v, 3), accent: 0.16 * gleams };
    },
  },

  force_field: {
    tint: 0x35c8ff,
    tile: 3,
    glow: 0.9,
    clarity: 0.8,
    accent: 0xffffff,
    texel(u, v) {
      const inset = hexagonInset(u, v, 7, 4);
      const charge = 0.75 + 0.4 * noise(u, v, 3);
      return { shade: 1, height: 0, accent: charge * (0.5 * ramp(0.05, 0.015, inset) + 0.2 * ramp(0.25, 0, inset)) };
    },
  },

  ice: {
    tint: 0xa6d8f0,
    gloss: 0.95,
    accent: 0xffffff,
    texel(u, v) {
      const sheet = shards(u, v, 3);
      const haze = clouds(u, v, 4, 4, 4);
      const cracks = vein(sheet.inset, 0.014) + 0.5 * vein(cells(u + v, v, 6).inset, 0.025) * ramp(-0.2, 0.4, haze);
      const bubbles = ramp(0.78, 0.9, noise(u, v, 60));
      return {
        shade: 0.92 + 0.12 * sheet.luck + 0.06 * haze,
        height: 0.012 * haze - 0.003 * cracks,
        accent: 0.65 * cracks + 0.25 * ramp(0.16, 0, sheet.inset) * sheet.luck + 0.5 * bubbles,
      };
    },
  },
};
