// Ways to lay parts. A part is given by the middle of its underside, since that is how things are stacked.

export type Vector = [x: number, y: number, z: number];
type Quaternion = [x: number, y: number, z: number, w: number];

export interface Look {
  color: string;
  material: string;
  transparency?: number;
  reflectance?: number;
  light?: { color: string; range: number; brightness: number };
  sign?: { text: string; face: string; color: string };
  name?: string;
}

/** Two groups may have one name, so each is known by its own identity. */
export interface Group {
  name: string;
}

export interface Part extends Look {
  shape: string;
  position: Vector;
  size: Vector;
  rotation: Quaternion;
  /** From the outermost in. */
  groups?: Group[];
}

const unturned: Quaternion = [0, 0, 0, 1];
/** Stands a cylinder, which lies along x, on its end. */
const upended: Quaternion = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

export function solid(shape: string, [x, y, z]: Vector, size: Vector, look: Look): Part {
  return { shape, position: [x, y + size[1] / 2, z], size, rotation: unturned, ...look };
}

export function block(base: Vector, size: Vector, look: Look): Part {
  return solid("block", base, size, look);
}

export function ball(base: Vector, width: number, look: Look): Part {
  return solid("ball", base, [width, width, width], look);
}

export function drum(base: Vector, width: number, height: number, look: Look): Part {
  return { ...solid("cylinder", base, [width, height, width], look), size: [height, width, width], rotation: upended };
}

/** Turns the parts about the y axis, counter-clockwise from above. */
export function turned(degrees: number, parts: Part[]): Part[] {
  const angle = (degrees * Math.PI) / 180;
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  const [halfSine, halfCosine] = [Math.sin(angle / 2), Math.cos(angle / 2)];
  return parts.map(({ position: [x, y, z], rotation: [i, j, k, w], ...rest }) => ({
    ...rest,
    position: [cosine * x + sine * z, y, cosine * z - sine * x],
    rotation: [
      halfCosine * i + halfSine * k,
      halfCosine * j + halfSine * w,
      halfCosine * k - halfSine * i,
      halfCosine * w - halfSine * j,
    ],
  }));
}

export function moved(offset: Vector, parts: Part[]): Part[] {
  return parts.map(({ position: [x, y, z], ...rest }) => ({
    ...rest,
    position: [x + offset[0], y + offset[1], z + offset[2]],
  }));
}

/** Makes one group of the parts, which keep the groups that they have within it. */
export function named(name: string, parts: Part[]): Part[] {
  const group = { name };
  return parts.map(({ groups = [], ...rest }) => ({ ...rest, groups: [group, ...groups] }));
}

export function repeat(count: number, make: (index: number) => Part | Part[]): Part[] {
  return Array.from({ length: count }, (_, index) => make(index)).flat();
}

/** Spreads `count` of something evenly round the y axis. */
export function around(count: number, make: () => Part[]): Part[] {
  return repeat(count, (index) => turned((360 * index) / count, make()));
}

/** Courses 2 high along x, centred on the origin, whose joints never lie over one another. */
export function bond(length: number, courses: number, thickness: number, look: () => Look): Part[] {
  const stoneLength = 4;
  return repeat(courses, (course) => {
    const stones: Part[] = [];
    for (let joint = course % 2 === 0 ? 0 : -stoneLength / 2; joint < length; joint += stoneLength) {
      const start = Math.max(joint, 0);
      const end = Math.min(joint + stoneLength, length);
      stones.push(block([(start + end - length) / 2, 2 * course, 0], [end - start, 2, thickness], look()));
    }
    return stones;
  });
}

export function pyramid(width: number, height: number, look: Look): Part[] {
  return around(4, () => [solid("corner_wedge", [-width / 4, 0, width / 4], [width / 2, height, width / 2], look)]);
}
