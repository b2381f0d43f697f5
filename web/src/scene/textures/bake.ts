import { type Recipe, tileOf } from "./recipe.ts";

/** Along one side of a tile. */
export const texels = 384;
/** The shade and the slope that a byte's whole range stands for. */
export const brightestShade = 2;
export const steepestSlope = 1.5;

export interface Level {
  size: number;
  /** Four to a texel: shade, slope along u, slope along v, and accent. */
  bytes: Uint8ClampedArray;
}

/** A recipe's tile, and then its mipmaps. */
export function bake(recipe: Recipe): Level[] {
  let level = packed(sampled(recipe), tileOf(recipe) / texels);
  const levels = [level];
  while (level.size > 1) {
    level = halved(level);
    levels.push(level);
  }
  return levels;
}

type Fields = Record<"shades" | "heights" | "accents", Float32Array>;

function sampled({ texel = () => ({ shade: 1, height: 0, accent: 0 }) }: Recipe): Fields {
  const field = (): Float32Array => new Float32Array(texels * texels);
  const [shades, heights, accents] = [field(), field(), field()];
  for (let index = 0; index < shades.length; ++index) {
    const { shade, height, accent } = texel(((index % texels) + 0.5) / texels, (((index / texels) | 0) + 0.5) / texels);
    shades[index] = shade;
    heights[index] = height;
    accents[index] = accent;
  }
  return { shades, heights, accents };
}

function packed({ shades, heights, accents }: Fields, texelWidth: number): Level {
  const bytes = new Uint8ClampedArray(4 * shades.length);
  // From afar, then, a part is the colour that it was given.
  const perShade = 255 / brightestShade / meanOf(shades);
  const perRise = 127 / steepestSlope / (2 * texelWidth);
  const heightAt = (x: number, y: number): number => heights[(y % texels) * texels + (x % texels)] ?? 0;
  for (let index = 0; index < shades.length; ++index) {
    const x = texels + (index % texels);
    const y = texels + ((index / texels) | 0);
    bytes[4 * index] = perShade * (shades[index] ?? 0);
    bytes[4 * index + 1] = 128 + perRise * (heightAt(x + 1, y) - heightAt(x - 1, y));
    bytes[4 * index + 2] = 128 + perRise * (heightAt(x, y + 1) - heightAt(x, y - 1));
    bytes[4 * index + 3] = 255 * (accents[index] ?? 0);
  }
  return { size: texels, bytes };
}

function meanOf(values: Float32Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** WebGL could do this, but only for every layer of an array at once. */
function halved({ size, bytes }: Level): Level {
  const half = size >> 1;
  const result = new Uint8ClampedArray(4 * half * half);
  const pairAt = (index: number): number => (bytes[index] ?? 0) + (bytes[index + 4] ?? 0);
  for (let y = 0; y < half; ++y) {
    for (let inRow = 0; inRow < 4 * half; ++inRow) {
      const source = 8 * y * size + 2 * inRow - (inRow & 3);
      result[4 * y * half + inRow] = (pairAt(source) + pairAt(source + 4 * size)) / 4;
    }
  }
  return { size: half, bytes: result };
}
