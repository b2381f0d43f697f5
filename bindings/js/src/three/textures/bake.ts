import { wrapped } from "./noise.ts";
import type { Surface } from "./recipe.ts";

/** Along one side of a tile. */
export const texels = 256;
/** The shade and the slope that a byte's whole range stands for. */
export const brightestShade = 2;
export const steepestSlope = 1.5;

export interface Level {
  size: number;
  /** Four to a texel: shade, slope along u, slope along v, and accent. */
  bytes: Uint8ClampedArray;
}

/** A tile that is `tile` world units wide, and then its mipmaps. */
export function bake(surface: Surface, tile: number): Level[] {
  let level = packed(sampled(surface), tile / texels);
  const levels = [level];
  while (level.size > 1) {
    level = halved(level);
    levels.push(level);
  }
  return levels;
}

type Fields = Record<"shades" | "heights" | "accents", Float32Array>;

function sampled(texelAt: Surface): Fields {
  const field = (): Float32Array => new Float32Array(texels * texels);
  const fields = { shades: field(), heights: field(), accents: field() };
  for (let row = 0; row < texels; ++row) {
    for (let column = 0; column < texels; ++column) {
      const { shade, height, accent } = texelAt((column + 0.5) / texels, (row + 0.5) / texels);
      fields.shades[row * texels + column] = shade;
      fields.heights[row * texels + column] = height;
      fields.accents[row * texels + column] = accent;
    }
  }
  return fields;
}

function packed({ shades, heights, accents }: Fields, texelWidth: number): Level {
  const bytes = new Uint8ClampedArray(4 * shades.length);
  // From afar, then, a part is the colour that it was given.
  const perShade = 255 / brightestShade / meanOf(shades);
  const perRise = 127 / steepestSlope / (2 * texelWidth);
  const heightAt = (column: number, row: number): number =>
    heights[wrapped(row, texels) * texels + wrapped(column, texels)] ?? 0;
  for (let row = 0; row < texels; ++row) {
    for (let column = 0; column < texels; ++column) {
      const index = row * texels + column;
      bytes[4 * index] = perShade * (shades[index] ?? 0);
      bytes[4 * index + 1] = 128 + perRise * (heightAt(column + 1, row) - heightAt(column - 1, row));
      bytes[4 * index + 2] = 128 + perRise * (heightAt(column, row + 1) - heightAt(column, row - 1));
      bytes[4 * index + 3] = 255 * (accents[index] ?? 0);
    }
  }
  return { size: texels, bytes };
}

function meanOf(values: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < values.length; ++index) {
    sum += values[index] ?? 0;
  }
  return sum / values.length;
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
