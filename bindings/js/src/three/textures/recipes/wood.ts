import { clouds, fraction, grit, mix, noise, ramp, reroll } from "../noise.ts";
import { courses } from "../patterns.ts";
import type { Recipes } from "../recipe.ts";

/** How dark the grain is, from about 0 to 1: growth rings that a saw has cut at a slant, and fibres. */
function grainAt(u: number, v: number): number {
  const ring = fraction(26 * v + 2.8 * noise(u, v, 1, 5) + 0.7 * noise(u, v, 3, 11) + 0.1 * noise(u, v, 12, 50));
  const lateWood = ramp(0.25, 0.88, ring) * ramp(1, 0.88, ring);
  return 0.62 * lateWood + 0.26 * noise(u, v, 9, 150) + 0.3 * noise(u, v, 2, 13);
}

export const wood: Recipes = {
  wood: {
    tint: 0xa9763f,
    hasGrain: true,
    gloss: 0.25,
    texel(u, v) {
      const grain = grainAt(u, v);
      return { shade: 1 - 0.27 * grain, height: -0.003 * grain, accent: 0 };
    },
  },

  wood_planks: {
    tint: 0xb98850,
    hasGrain: true,
    hasJoints: true,
    gloss: 0.25,
    accent: 0x2a1c12,
    texel(u, v) {
      const { luck, inset, x, y } = courses(u, v, 1, 8, 0.375);
      const grain = grainAt(u + luck, v + reroll(luck));
      const board = ramp(0.012, 0.05, inset);
      const fromNail = Math.sqrt((8 * (0.5 - Math.abs(x)) - 0.2) ** 2 + (Math.abs(y) - 0.24) ** 2);
      return {
        shade: mix(0.6, 0.88 + 0.26 * luck - 0.19 * grain, board),
        height: 0.016 * ramp(0, 0.08, inset) - 0.002 * grain,
        accent: Math.max(0.65 * (1 - board), 0.8 * ramp(0.055, 0.03, fromNail)),
      };
    },
  },

  cardboard: {
    tint: 0xc79c66,
    tile: 2,
    texel(u, v) {
      const flutes = Math.sin(2 * Math.PI * 18 * u) * (0.8 + 0.4 * noise(u, v, 4, 2));
      const fibres = noise(u, v, 50, 110);
      return {
        shade: 1 + 0.028 * flutes + 0.03 * clouds(u, v, 4) + 0.03 * fibres - 0.16 * ramp(0.97, 1, grit(u, v, 192)),
        height: 0.003 * flutes + 0.0003 * fibres,
        accent: 0,
      };
    },
  },
};
