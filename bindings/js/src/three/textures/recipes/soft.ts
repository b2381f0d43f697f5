import { clouds, grit, luckAt, mix, noise, ramp, wrapped } from "../noise.ts";
import { cells, courses } from "../patterns.ts";
import type { Recipes } from "../recipe.ts";

/** What is woven, tanned or moulded. */
export const soft: Recipes = {
  smooth_plastic: { tint: 0xa3a2a5 },

  plastic: {
    tint: 0xe0483c,
    tile: 2,
    gloss: 0.45,
    texel(u, v) {
      const peel = noise(u, v, 44);
      return { shade: 1 + 0.025 * peel, height: 0.0022 * peel, accent: 0 };
    },
  },

  rubber: {
    tint: 0x3a3b3f,
    tile: 2,
    hasJoints: true,
    gloss: 0.3,
    texel(u, v) {
      const { x, y } = courses(u, v, 6, 6, 0);
      const stud = ramp(0.36, 0.28, Math.sqrt(x * x + y * y));
      return { shade: 1 + 0.16 * stud + 0.05 * noise(u, v, 5) + 0.04 * grit(u, v), height: 0.016 * stud, accent: 0 };
    },
  },

  fabric: {
    tint: 0x5577b8,
    tile: 2,
    texel(u, v) {
      const threads = 28;
      const column = wrapped(u * threads, threads);
      const row = wrapped(v * threads, threads);
      const { x, y } = courses(u, v, threads, threads, 0);
      const warpIsOver = (column + row) % 2 === 0;
      const thread = warpIsOver ? (1 - 4 * x * x) * (1 - 2 * y * y) : (1 - 4 * y * y) * (1 - 2 * x * x);
      const dye = warpIsOver ? luckAt(column, 1) + 0.3 : luckAt(row, 2);
      return {
        shade: 0.72 + 0.26 * thread + 0.17 * dye + 0.04 * grit(u, v),
        height: 0.007 * thread + 0.012 * noise(u, v, 4, 2),
        accent: 0,
      };
    },
  },

  carpet: {
    tint: 0x9c3550,
    tile: 2,
    texel(u, v) {
      const { luck, inset } = cells(u, v, 38);
      const tuft = ramp(0, 0.35, inset);
      return {
        shade: 0.75 + 0.16 * tuft + 0.24 * luck + 0.06 * clouds(u, v, 5, 5, 2) + 0.09 * grit(u, v),
        height: 0.008 * tuft,
        accent: 0,
      };
    },
  },

  leather: {
    tint: 0x7d4a2c,
    tile: 2,
    gloss: 0.45,
    texel(u, v) {
      const hide = ramp(0, 0.2, cells(u, v, 26, 32, 0.1).inset);
      const wear = clouds(u, v, 3, 4);
      return {
        shade: mix(0.86, 1, hide) + 0.11 * wear,
        height: 0.003 * hide + 0.014 * wear,
        accent: 0,
      };
    },
  },
};
