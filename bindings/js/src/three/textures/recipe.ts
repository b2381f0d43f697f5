/** One point of a material's surface. */
export interface Texel {
  /** How bright the part's colour is here, against the rest of the tile. The mean is brought to 1. */
  shade: number;
  /** In world units. Only its slopes show. */
  height: number;
  /** How much of the recipe's accent covers the part's colour, from 0 to 1. */
  accent: number;
}

/** The texel at each point of a tile. `u` and `v` run from 0 to 1, `v` up a wall. */
export type Surface = (u: number, v: number) => Texel;

/** How a material looks. Amounts run from 0 to 1, and those left out are 0. */
export interface Recipe {
  /** A colour that suits it. */
  tint: number;
  /** A material without this is plain. */
  texel?: Surface;
  /** The side of the tile in world units; 4 if left out. */
  tile?: number;
  /** Whether `u` follows the longest side, as grain does, rather than lying level. */
  hasGrain?: boolean;
  /** Whether the pattern starts at a face's corner, so that the joints of neighbouring parts meet. */
  hasJoints?: boolean;
  /** A second colour, which the part's does not tint: of mortar, rust or fire. It is never glossy. */
  accent?: number;
  gloss?: number;
  metalness?: number;
  /** How much light it gives off, in its own colour and in its accent. */
  glow?: number;
  accentGlow?: number;
  /** How much shows through it when it is seen squarely. */
  clarity?: number;
}

export type Recipes = Record<string, Recipe>;

export function tileOf(recipe: Recipe): number {
  return recipe.tile ?? 4;
}
