// Noise that tiles: `u` and `v` run from 0 to 1 across a tile, and every count is a whole number.

const tableSize = 4096;
const lucks = Float32Array.from({ length: tableSize }, (_, index) => scrambled(index) / 2 ** 32);
const cosines = lucks.map((luck) => Math.cos(2 * Math.PI * luck));
const sines = lucks.map((luck) => Math.sin(2 * Math.PI * luck));

function scrambled(number: number): number {
  const once = Math.imul(number ^ (number >>> 16) ^ 0x2545f491, 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return (twice ^ (twice >>> 16)) >>> 0;
}

function slotOf(column: number, row: number, seed: number): number {
  const mixed = Math.imul(column, 0x27d4eb2d) ^ Math.imul(row + (seed << 9), 0x165667b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 20;
}

/** From 0 to 1, and always the same for the same whole numbers. */
export function luckAt(column: number, row: number, seed = 0): number {
  return lucks[slotOf(column, row, seed)] ?? 0;
}

/** Another luck, unrelated to the one that it comes from. */
export function reroll(luck: number): number {
  return (luck * 97.31) % 1;
}

export function wrapped(index: number, count: number): number {
  return index >= 0 && index < count ? index | 0 : (index - count * Math.floor(index / count)) | 0;
}

export function fraction(number: number): number {
  return number - Math.floor(number);
}

export function mix(from: number, to: number, amount: number): number {
  return from + (to - from) * amount;
}

/** Eases from 0 at `start` to 1 at `end`, which may be the lower. */
export function ramp(start: number, end: number, value: number): number {
  const along = (value - start) / (end - start);
  return along <= 0 ? 0 : along >= 1 ? 1 : along * along * (3 - 2 * along);
}

function slopeAt(slot: number, x: number, y: number): number {
  return (cosines[slot] ?? 0) * x + (sines[slot] ?? 0) * y;
}

/** Smooth, from about -1 to 1, with so many swells across the tile and up it. */
export function noise(u: number, v: number, across: number, up = across): number {
  const column = Math.floor(u * across);
  const row = Math.floor(v * up);
  const x = u * across - column;
  const y = v * up - row;
  const left = wrapped(column, across);
  const low = wrapped(row, up);
  const right = left + 1 === across ? 0 : left + 1;
  const high = low + 1 === up ? 0 : low + 1;
  const eased = x * x * (3 - 2 * x);
  const below = mix(slopeAt(slotOf(left, low, up), x, y), slopeAt(slotOf(right, low, up), x - 1, y), eased);
  const above = mix(slopeAt(slotOf(left, high, up), x, y - 1), slopeAt(slotOf(right, high, up), x - 1, y - 1), eased);
  return 1.7 * mix(below, above, y * y * (3 - 2 * y));
}

/** Noise with finer and fainter noise upon it. */
export function clouds(u: number, v: number, across: number, up = across, octaves = 3): number {
  let sum = 0;
  let strength = 0.8;
  for (let octave = 0; octave < octaves; ++octave) {
    // Shifted, since noise is zero at each corner of its lattice, and lattices that agreed would show.
    sum += strength * noise(u + 0.137 * octave, v + 0.291 * octave, across << octave, up << octave);
    strength *= 0.55;
  }
  return sum;
}

/** From -1 to 1, in square specks; by default each texel has its own. */
export function grit(u: number, v: number, count = 512): number {
  return 2 * luckAt(wrapped(u * count, count), wrapped(v * count, count), 7) - 1;
}

/** 1 along the winding lines where a noise is zero, and 0 beyond `width` of them. */
export function vein(value: number, width: number): number {
  return ramp(width, 0, Math.abs(value));
}
