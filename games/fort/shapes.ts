// What the fort's pieces are described with.

export type Vector = [x: number, y: number, z: number];

export interface Finish {
  material: string;
  color: string;
}

/** A collider's shape or a look's part, as a game file has it. */
export interface Shape extends Partial<Finish> {
  shape?: "ball" | "cylinder" | "wedge" | "corner_wedge";
  size: Vector;
  offset: Vector;
  rotation?: Vector;
  fixed?: boolean;
}

export interface Socket {
  kind: string;
  position: Vector;
  facing: Vector;
  accepts?: string[];
}

/** The keys of one `[pieces.NAME]`. */
export type Kind = Record<string, unknown>;

/** The side of a foundation, and the height of a storey. */
export const side = 3;
export const half = side / 2;
/** From the middle of a triangle to the middle of one of its sides. */
export const apothem = half / Math.sqrt(3);

type Span = [low: number, high: number];

export function box([x, y, z]: [Span, Span, Span], finish?: Finish): Shape {
  const middle = ([low, high]: Span): number => (low + high) / 2;
  return { size: [x[1] - x[0], y[1] - y[0], z[1] - z[0]], offset: [middle(x), middle(y), middle(z)], ...finish };
}

/** A block with its middle at a point. */
export function block(size: Vector, offset: Vector, finish?: Finish, rotation?: Vector): Shape {
  return { size, offset, ...(rotation && { rotation }), ...finish };
}

/** An upright cylinder that stands on a point. */
export function column(width: number, height: number, [x, y, z]: Vector, finish?: Finish): Shape {
  return { shape: "cylinder", ...block([height, width, width], [x, y + height / 2, z], finish, [0, 0, 90]) };
}

export function ball(width: number, offset: Vector, finish?: Finish): Shape {
  return { shape: "ball", ...block([width, width, width], offset, finish) };
}

/** Turns a point about the vertical, anticlockwise as seen from above. */
export function turned([x, y, z]: Vector, degrees: number): Vector {
  const [sine, cosine] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return [x * cosine + z * sine, y, z * cosine - x * sine];
}

/** Copies of the shapes, each turned about the piece's origin by one of the angles. */
export function around(angles: number[], ...shapes: Shape[]): Shape[] {
  return angles.flatMap((degrees) =>
    shapes.map(({ rotation: [x, y, z] = [0, 0, 0], ...shape }): Shape => {
      return { ...shape, offset: turned(shape.offset, degrees), rotation: [x, (y + degrees) % 360, z] };
    }),
  );
}

export const quarters = [0, 90, 180, 270];

export function pyramid(width: number, height: number, base: number, finish?: Finish): Shape[] {
  const quarter = block([width / 2, height, width / 2], [-width / 4, base + height / 2, width / 4], finish);
  return around(quarters, { shape: "corner_wedge", ...quarter });
}

/** A level slab, whose sides are `inset` within those of the piece. */
export interface Outline {
  /** The direction of each side, in degrees from +z. */
  sides: number[];
  /** From the middle to each side. */
  reach: number;
  slab(low: number, high: number, inset: number, finish?: Finish): Shape[];
}

export const square: Outline = {
  sides: quarters,
  reach: half,
  slab: (low, high, inset, finish) => [
    block([side - 2 * inset, high - low, side - 2 * inset], [0, (low + high) / 2, 0], finish),
  ],
};

export const triangle: Outline = {
  sides: [0, 120, 240],
  reach: apothem,
  slab(low, high, inset, finish) {
    const scale = 1 - inset / apothem;
    return [-1, 1].map((sign) => ({
      shape: "wedge",
      ...block(
        [high - low, half * scale, 3 * apothem * scale],
        [(sign * half * scale) / 2, (low + high) / 2, (-apothem * scale) / 2],
        finish,
        [0, 0, -90 * sign],
      ),
    }));
  },
};
