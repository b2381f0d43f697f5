import {
  Color,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  type Material,
  MathUtils,
  MeshStandardMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from "three";
import { bake, brightestShade, texels } from "./textures/bake.ts";
import { tileOf } from "./textures/recipe.ts";
import { recipeOf } from "./textures/recipes.ts";

export interface Paint {
  material: string;
  color: number;
  opacity: number;
  reflectance: number;
}

/** A texture can only darken its colour, so its mean is below white, to leave room for what is lighter. */
const meanShade = 0.88;
/** How much a slope is lit as if from above, in place of a normal map. */
const relief = 0.25;

function lightnessOf(color: number): number {
  return new Color(color).getHSL({ h: 0, s: 0, l: 0 }, SRGBColorSpace).l;
}

/** In grey, so that one serves all the colours of its material. */
export function textureOf(material: string): Texture | null {
  const recipe = recipeOf(material);
  const tile = recipe.texel && bake(recipe.texel, tileOf(recipe))[0]?.bytes;
  if (tile === undefined) {
    return null;
  }
  const accentShade = lightnessOf(recipe.accent ?? 0) / lightnessOf(recipe.tint);
  const pixels = new Uint8ClampedArray(tile.length).fill(255);
  for (let start = 0; start < tile.length; start += 4) {
    const [shade = 0, , slope = 0, accent = 0] = tile.subarray(start, start + 4);
    const mixed = MathUtils.lerp((brightestShade * shade) / 255, accentShade, accent / 255);
    pixels.fill(255 * meanShade * mixed * (1 - (relief * (slope - 128)) / 128), start, start + 3);
  }
  const texture = new DataTexture(new Uint8Array(pixels.buffer), texels, texels);
  return Object.assign(texture, {
    name: material,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    colorSpace: SRGBColorSpace,
  });
}

export function materialOf(paint: Paint, map: Texture | null): Material {
  const { gloss = 0, metalness = 0, glow = 0, clarity = 0 } = recipeOf(paint.material);
  const color = new Color(paint.color);
  const opacity = paint.opacity * (1 - clarity);
  return new MeshStandardMaterial({
    name: `${paint.material} #${color.getHexString()}`,
    color,
    map,
    opacity,
    transparent: opacity < 1,
    roughness: 1 - 0.85 * Math.max(gloss, paint.reflectance),
    metalness: Math.max(metalness, paint.reflectance),
    emissive: color.clone().multiplyScalar(glow),
  });
}

/** A copy of a model's own material, in a variant's tint. */
export function tinted(original: Material, tint: number): Material {
  const material = original.clone();
  if ("color" in material && material.color instanceof Color) {
    material.color.multiply(new Color(tint));
  }
  return material;
}
