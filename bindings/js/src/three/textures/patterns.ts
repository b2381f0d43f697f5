import { fraction, luckAt, noise, wrapped } from "./noise.ts";

// Ways to divide a tile into stones, bricks or leaves. Each answers for the one that a point lies on.

export interface Patch {
  /** From 0 to 1, and the same all over the patch. */
  luck: number;
  /** Where the point is, from the patch's middle. */
  x: number;
  y: number;
  /** How far the point is from the patch's border. */
  inset: number;
}

/** Rows of rectangles, each row shifted by `stagger` of one. `x` and `y` reach 0.5, and `inset` is in rows. */
export function courses(u: number, v: number, columns: number, rows: number, stagger = 0.5): Patch {
  const row = Math.floor(v * rows);
  const along = u * columns + stagger * wrapped(row, rows);
  const x = fraction(along) - 0.5;
  const y = fraction(v * rows) - 0.5;
  const inset = Math.min(((0.5 - Math.abs(x)) * rows) / columns, 0.5 - Math.abs(y));
  return { luck: luckAt(wrapped(Math.floor(along), columns), wrapped(row, rows), rows), x, y, inset };
}

const distances = new Float64Array(9);

/** Polygons round scattered points, measured in cells. `rounding` wears their corners away. */
export function cells(u: number, v: number, across: number, up = across, rounding = 0): Patch {
  const column = Math.floor(u * across);
  const row = Math.floor(v * up);
  const nearest = { luck: 0, x: 0, y: 0, inset: 0 };
  let least = 9;
  for (let index = 0; index < 9; ++index) {
    const nearColumn = column + (index % 3) - 1;
    const nearRow = row + ((index / 3) | 0) - 1;
    const left = wrapped(nearColumn, across);
    const low = wrapped(nearRow, up);
    const x = u * across - nearColumn - 0.12 - 0.76 * luckAt(left, low, across);
    const y = v * up - nearRow - 0.12 - 0.76 * luckAt(left, low, across + 1);
    const squared = x * x + y * y;
    distances[index] = squared;
    if (squared < least) {
      least = squared;
      nearest.luck = luckAt(left, low, across + 2);
      nearest.x = x;
      nearest.y = y;
    }
  }
  nearest.inset = insetBeyond(least, rounding + 1e-6);
  return nearest;
}

/** A smooth minimum, over the neighbours, of how much farther each is than the nearest. */
function insetBeyond(least: number, rounding: number): number {
  let inset = 9;
  for (let index = 0; index < 9; ++index) {
    const gap = ((distances[index] ?? 0) - least) / 2;
    if (gap > 0) {
      const overlap = Math.max(rounding - Math.abs(inset - gap), 0);
      inset = Math.min(inset, gap) - (overlap * overlap) / (4 * rounding);
    }
  }
  return inset;
}

/** Cells whose borders wander, as cracks do. */
export function shards(u: number, v: number, across: number, up = across, rounding = 0): Patch {
  const wander = noise(u, v, 3 * across) / across;
  return cells(u + 0.07 * wander, v + (0.09 * noise(v, u, 2 * across + 1)) / up, across, up, rounding);
}

/**
 * The topmost of ovals thrown down at every angle, or null in a gap between them. `x` runs along the oval and `y`
 * across it, both to 1, and `inset` is 1 in its middle. The luckiest lie on top. `width` is against a length of 1.
 */
export function strewn(u: number, v: number, count: number, width: number): Patch | null {
  const column = Math.floor(u * count);
  const row = Math.floor(v * count);
  let top: Patch | null = null;
  for (let index = 0; index < 9; ++index) {
    const nearColumn = column + (index % 3) - 1;
    const nearRow = row + ((index / 3) | 0) - 1;
    const luck = luckAt(wrapped(nearColumn, count), wrapped(nearRow, count), count);
    if (top === null || luck > top.luck) {
      top = ovalAt(u * count - nearColumn, v * count - nearRow, luck, width) ?? top;
    }
  }
  return top;
}

function ovalAt(inCellX: number, inCellY: number, luck: number, width: number): Patch | null {
  const seed = (luck * 65536) | 0;
  const east = inCellX - luckAt(seed, 0);
  const north = inCellY - luckAt(seed, 1);
  if (east * east + north * north > 1) {
    return null;
  }
  const headingX = luckAt(seed, 2) - 0.5;
  const headingY = luckAt(seed, 3) - 0.5;
  const scale = (1 + 0.4 * luckAt(seed, 4)) / Math.sqrt(headingX * headingX + headingY * headingY);
  const x = scale * (east * headingX + north * headingY);
  const y = (scale * (north * headingX - east * headingY)) / width;
  const inset = 1 - x * x - y * y;
  return inset > 0 ? { luck, x, y, inset } : null;
}

/** How far a point is inside its hexagon, up to 0.5. They are regular if there are 7 columns to 4 pairs of rows. */
export function hexagonInset(u: number, v: number, columns: number, rowPairs: number): number {
  const insetAt = (shift: number): number => {
    const x = Math.abs(fraction(u * columns + shift) - 0.5);
    const y = Math.abs(fraction(v * rowPairs + shift) - 0.5);
    return 0.5 - Math.max(x, 0.5 * x + 1.5 * y);
  };
  return Math.max(insetAt(0), insetAt(0.5));
}
