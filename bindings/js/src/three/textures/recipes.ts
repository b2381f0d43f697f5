import type { Recipe, Recipes } from "./recipe.ts";
import { ground } from "./recipes/ground.ts";
import { luminous } from "./recipes/luminous.ts";
import { masonry } from "./recipes/masonry.ts";
import { metal } from "./recipes/metal.ts";
import { soft } from "./recipes/soft.ts";
import { stone } from "./recipes/stone.ts";
import { wood } from "./recipes/wood.ts";

export const recipes: Recipes = { ...ground, ...luminous, ...masonry, ...metal, ...soft, ...stone, ...wood };

/** A material that has no recipe is drawn plain. */
export function recipeOf(material: string): Recipe {
  return recipes[material] ?? { tint: 0xa3a2a5 };
}
