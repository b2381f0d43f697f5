import { Box3, Vector3 } from "three";

/** A pixel is lit by at most this many lights: those that are strongest in its cell. */
export const lightsPerCell = 12;
/** A grid that would be larger wraps round, so that far-apart places share its cells. */
const mostCells = new Vector3(64, 16, 64);
/** Cells are made larger until the lights reach no more than this many between them, which bounds the work. */
const mostVisits = 120_000;

export interface Reach {
  position: Vector3;
  range: number;
  brightness: number;
}

/** For each cell of a grid in the world, the lights that reach it. */
export class LightGrid {
  /** Round all that the lights reach. Cells are counted from its low corner. */
  readonly bounds = new Box3();
  readonly cellSize: number;
  readonly counts: Vector3;
  /** Each cell's lights, numbered from 1 and followed by zeros. Cells run along x, then z, and then y. */
  readonly cells: Uint16Array;
  private readonly weights: Float32Array;

  /** There is at least one light. */
  constructor(lights: Reach[]) {
    const corner = new Vector3();
    for (const { position, range } of lights) {
      this.bounds.expandByPoint(corner.copy(position).subScalar(range));
      this.bounds.expandByPoint(corner.copy(position).addScalar(range));
    }
    this.cellSize = cellSizeFor(lights);
    this.counts = this.bounds.getSize(new Vector3()).divideScalar(this.cellSize).floor().addScalar(1).min(mostCells);
    this.cells = new Uint16Array(this.counts.x * this.counts.y * this.counts.z * lightsPerCell);
    this.weights = new Float32Array(this.cells.length);
    for (const [index, light] of lights.entries()) {
      this.add(index + 1, light);
    }
  }

  private add(number: number, { position, range, brightness }: Reach): void {
    const { x, y, z } = position.clone().sub(this.bounds.min).divideScalar(this.cellSize);
    const radius = range / this.cellSize;
    const gap = (cell: number, middle: number): number => Math.max(Math.abs(cell + 0.5 - middle) - 0.5, 0) ** 2;
    const first = (middle: number): number => Math.max(Math.floor(middle - radius), 0);

    for (let level = first(y); level < y + radius; ++level) {
      for (let row = first(z); row < z + radius; ++row) {
        const start = ((level % this.counts.y) * this.counts.z + (row % this.counts.z)) * this.counts.x;
        for (let column = first(x); column < x + radius; ++column) {
          const nearness = 1 - Math.sqrt(gap(column, x) + gap(level, y) + gap(row, z)) / radius;
          if (nearness > 0) {
            this.offer((start + (column % this.counts.x)) * lightsPerCell, number, brightness * nearness * nearness);
          }
        }
      }
    }
  }

  /** Takes a free place in the cell, or else that of a weaker light. */
  private offer(start: number, number: number, weight: number): void {
    let weakest = start;
    for (let place = start; place < start + lightsPerCell && this.cells[weakest] !== 0; ++place) {
      if (this.cells[place] === number) {
        return;
      }
      weakest = (this.weights[place] ?? 0) < (this.weights[weakest] ?? 0) ? place : weakest;
    }
    if (weight > (this.weights[weakest] ?? 0)) {
      this.cells[weakest] = number;
      this.weights[weakest] = weight;
    }
  }
}

/** About half of the usual range. */
function cellSizeFor(lights: Reach[]): number {
  const ranges = Float64Array.from(lights, ({ range }) => range).sort();
  const visitsAt = (size: number): number => ranges.reduce((sum, range) => sum + ((2 * range) / size + 1) ** 3, 0);
  let size = Math.max((ranges[ranges.length >> 1] ?? 0) / 2, 0.01);
  while (visitsAt(size) > mostVisits) {
    size *= 1.25;
  }
  return size;
}
