// The pieces that a fort is built of, each in three grades.

import {
  around,
  block,
  box,
  column,
  type Finish,
  half,
  type Kind,
  type Outline,
  pyramid,
  quarters,
  type Shape,
  type Socket,
  side,
  square,
  triangle,
  turned,
  type Vector,
} from "./shapes.ts";

interface Grade {
  name: string;
  /** For a whole wall. */
  cost: Record<string, number>;
  health: number;
  face: Finish;
  trim: Finish;
  deck: Finish;
  roof: Finish;
}

const planks = { material: "wood_planks", color: "#c79a63" };
export const oak = { material: "wood", color: "#654329" };
export const iron = { material: "metal", color: "#3d414b" };

const grades: Grade[] = [
  {
    name: "timber",
    cost: { wood: 6 },
    health: 200,
    face: { ...planks, color: "#b98850" },
    trim: oak,
    deck: planks,
    roof: { material: "roof_shingles", color: "#8c6a43" },
  },
  {
    name: "stone",
    cost: { stone: 8 },
    health: 500,
    face: { material: "cobblestone", color: "#aaa79f" },
    trim: { material: "limestone", color: "#d8d0bc" },
    deck: { material: "pavement", color: "#b5b0a4" },
    roof: { material: "clay_roof_tiles", color: "#b5573a" },
  },
  {
    name: "granite",
    cost: { stone: 16, wood: 4 },
    health: 1200,
    face: { material: "brick", color: "#737b8a" },
    trim: iron,
    deck: { material: "slate", color: "#8a909c" },
    roof: { material: "roof_shingles", color: "#44566f" },
  },
];

export const footingHeight = 1;
export const stepsSize = { rise: 2, run: 3.2 };
export const deckHeight = 0.2;
const roofRise = 1.5;
/** Half of a wall's thickness. */
export const wallDepth = 0.12;
/** As deep as two walls go into each other at a triangle's corner, and less than one wall's thickness. */
const joint = 0.19;

const socket = (kind: string, position: Vector, facing: Vector, ...accepts: string[]): Socket => ({
  kind,
  position,
  facing,
  ...(accepts.length > 0 && { accepts }),
});

/** Each side takes a neighbour, a wall, and on a square the foot of a stair. */
function socketsOf({ sides, reach }: Outline, height: number, neighbour: string, ...accepts: string[]): Socket[] {
  return sides.flatMap((degrees) => {
    const [position, outward] = [turned([0, height, reach], degrees), turned([0, 0, 1], degrees)];
    const landing = socket("landing", position, turned([0, 0, -1], degrees), "stair");
    return [
      socket("sill", position, outward, "foot"),
      socket(neighbour, position, outward, ...accepts),
      ...(sides.length === 4 ? [landing] : []),
    ];
  });
}

function foundation(outline: Outline, { face, trim, deck }: Grade): Kind {
  const top = footingHeight;
  // Only drawn, so that a foundation which reaches out over a slope does not seem to float.
  const stilt = column(0.34, 2, [half - (outline === square ? 0.3 : 0.5), -1.9, outline.reach - 0.3], trim);
  const beam = block([side - 0.3, 0.26, 0.2], [0, top - 0.15, outline.reach - 0.07], trim);
  return {
    description: "Stands on the ground at any angle, or joins another foundation. Everything else is built on these.",
    sockets: socketsOf(outline, top, "footing"),
    collider: outline.slab(0, top, 0),
    parts: [
      ...around(outline.sides, stilt),
      ...outline.slab(0, top - 0.1, 0.04, face),
      ...outline.slab(top - 0.1, top, 0, deck),
      ...around(outline.sides, beam),
    ],
  };
}

function floor(outline: Outline, { trim, deck }: Grade): Kind {
  const beam = block([side - 0.5, 0.16, 0.16], [0, 0.02, outline.reach - 0.14], trim);
  return {
    description: "Joins the top of a wall, or another floor.",
    rests_on: [],
    sockets: socketsOf(outline, deckHeight, "edge", "edge", "top"),
    collider: outline.slab(0, deckHeight, 0),
    parts: [...outline.slab(0.06, deckHeight + 0.012, 0, deck), ...around(outline.sides, beam)],
  };
}

const bothWays = (make: (facing: Vector) => Socket): Socket[] => [make([0, 0, -1]), make([0, 0, 1])];
const feet = bothWays((facing) => socket("foot", [0, 0, 0], facing, "sill"));
const tops = [
  socket("sill", [0, side, 0], [0, 0, 1], "foot"),
  ...bothWays((facing) => socket("top", [0, side, 0], facing, "edge", "eave")),
];

/** A piece of a wall's face, from its left to its right and from its bottom to its top. */
function panel(left: number, right: number, low: number, high: number, finish?: Finish, depth = wallDepth): Shape {
  return box(
    [
      [left, right],
      [low, high],
      [-depth, depth],
    ],
    finish,
  );
}

function frame({ trim }: Grade, height: number): Shape[] {
  const posts = [-1, 1].map((sign) => block([0.4, height - 0.004, 0.36], [sign * (half - 0.06), height / 2, 0], trim));
  return [...posts, panel(0.26 - half, half - 0.26, height - 0.22, height - 0.008, trim, 0.16)];
}

/** The panels round an opening in the middle of a wall. */
function surround(width: number, low: number, high: number, finish?: Finish): Shape[] {
  const sill = low > 0 ? [panel(-width / 2, width / 2, 0, low, finish)] : [];
  const top = finish ? side - 0.02 : side;
  return [
    panel(-half, -width / 2, 0, top, finish),
    panel(width / 2, half, 0, top, finish),
    panel(-width / 2, width / 2, high, top, finish),
    ...sill,
  ];
}

function casing(width: number, low: number, high: number, trim: Finish): Shape[] {
  const jambs = [-1, 1].map((sign) => block([0.14, high - low, 0.3], [(sign * width) / 2, (low + high) / 2, 0], trim));
  return [...jambs, block([width + 0.4, 0.2, 0.34], [0, high + 0.08, 0], trim)];
}

const wallKeys = { rests_on: [], overlap: joint, sockets: [...feet, ...tops] };

function wall(grade: Grade): Kind {
  const braces = [-1, 1].map((sign) =>
    block([0.16, 3.5, 0.29 + sign * 0.01], [0, 1.42, 0], grade.trim, [0, 0, 43 * sign]),
  );
  const bands = [0.9, 1.9].map((height) =>
    panel(0.26 - half, half - 0.26, height - 0.05, height + 0.05, grade.trim, 0.14),
  );
  return {
    description: "Joins the edge of a foundation or a floor, or the top of another wall.",
    ...wallKeys,
    collider: [panel(-half, half, 0, side)],
    parts: [
      panel(-half, half, 0, side - 0.02, grade.face),
      ...frame(grade, side),
      ...({ timber: braces, granite: bands }[grade.name] ?? []),
    ],
  };
}

function window(grade: Grade): Kind {
  return {
    description: "A wall to look out of.",
    ...wallKeys,
    collider: surround(1, 1.1, 2.2),
    parts: [
      ...surround(1, 1.1, 2.2, grade.face),
      ...frame(grade, side),
      ...casing(1, 1.1, 2.2, grade.trim),
      block([1.4, 0.1, 0.44], [0, 1.07, 0], grade.trim),
      block([0.05, 1.1, 0.05], [0, 1.65, 0], iron),
    ],
  };
}

function door(grade: Grade): Kind {
  const fixed = (shapes: Shape[]): Shape[] => shapes.map((shape) => ({ ...shape, fixed: true }));
  const leaf = (finish?: Finish): Shape => panel(-0.62, 0.62, 0.03, 2.28, finish, 0.04);
  const straps = [0.5, 1.8].map((height) => panel(-0.6, 0.5, height - 0.05, height + 0.05, iron, 0.055));
  return {
    description: "In your claim it opens only for you and your team.",
    ...wallKeys,
    swings: true,
    hinge: [-0.58, 0, 0],
    collider: [...fixed(surround(1.3, 0, 2.3)), leaf()],
    parts: [
      ...fixed([...surround(1.3, 0, 2.3, grade.face), ...frame(grade, side), ...casing(1.36, 0, 2.3, grade.trim)]),
      leaf({ ...planks, color: "#7d4f2a" }),
      ...straps,
      block([0.1, 0.1, 0.2], [0.45, 1.15, 0], iron),
    ],
  };
}

function battlement({ face, trim }: Grade): Kind {
  const merlons = [-1.25, 0, 1.25].flatMap((x) => {
    const width = x === 0 ? 0.8 : 0.74;
    return [block([width, 0.55, 0.3], [x, 1.075, 0], face), block([width + 0.08, 0.1, 0.38], [x, 1.4, 0], trim)];
  });
  return {
    description: "A low wall for the top of a tower.",
    ...wallKeys,
    sockets: feet,
    collider: [panel(-half, half, 0, 1.3)],
    parts: [
      panel(-half - 0.12, half + 0.12, 0, 0.8, face, 0.15),
      panel(-half - 0.19, half + 0.19, -0.08, 0.1, trim, 0.2),
      ...merlons,
    ],
  };
}

function gable({ face, trim }: Grade): Kind {
  const wedge = (finish?: Finish): Shape => ({
    shape: "wedge",
    ...block([2 * wallDepth, roofRise, side], [0, roofRise / 2, 0], finish, [0, 90, 0]),
  });
  return {
    description: "Closes the end of a roof.",
    ...wallKeys,
    sockets: feet,
    collider: [wedge()],
    parts: [wedge(face), block([0.2, roofRise - 0.1, 0.3], [half - 0.1, roofRise / 2 - 0.05, 0], trim)],
  };
}

/** It rises toward +z. */
function flight(width: number, rise: number, run: number, { face, deck }: Grade): Kind {
  const count = Math.round(rise / 0.25);
  const treads = Array.from({ length: count }, (_, step) =>
    block(
      [width, 0.08, run / count + 0.06],
      [0, ((step + 1) * rise) / count - 0.04, ((step + 0.5) / count - 0.5) * run - 0.03],
      deck,
    ),
  );
  const risers = treads.map(({ offset: [, y, z] }) =>
    block([width - 0.1, rise / count, run / count], [0, y - rise / count / 2 - 0.02, z + 0.03], face),
  );
  const slope = (inset: number, finish?: Finish): Shape => ({
    shape: "wedge",
    ...block([width - inset, rise, run], [0, rise / 2, 0], finish),
  });
  return { rests_on: [], overlap: joint, collider: [slope(0)], parts: [slope(0.14, face), ...risers, ...treads] };
}

function stairs(grade: Grade): Kind {
  return {
    description: "Climbs one storey, across a square foundation or floor.",
    ...flight(2.2, side, side, grade),
    sockets: [socket("stair", [0, 0, -half], [0, 0, -1], "landing"), socket("top", [0, side, half], [0, 0, 1], "edge")],
  };
}

function steps(grade: Grade): Kind {
  return {
    description: "Leads up to a foundation from the ground.",
    // Half of it is underground on the level, so that it still reaches the ground down a slope.
    ...flight(2, stepsSize.rise, stepsSize.run, grade),
    sockets: [socket("footing", [0, stepsSize.rise, stepsSize.run / 2], [0, 0, 1])],
  };
}

function roof(grade: Grade): Kind {
  const length = Math.hypot(side, roofRise);
  const pitch: Vector = [(-Math.atan2(roofRise, side) * 180) / Math.PI, 0, 0];
  const rafters = [-1.35, 0, 1.35].map((x) =>
    block([0.14, 0.14, length], [x, roofRise / 2 - 0.04, 0], grade.trim, pitch),
  );
  return {
    description: "Joins the top of a wall, or another roof.",
    rests_on: [],
    overlap: joint,
    sockets: [
      socket("eave", [0, 0, -half], [0, 0, -1], "top", "ridge"),
      socket("ridge", [0, roofRise, half], [0, 0, 1], "ridge", "eave"),
      socket("left", [-half, roofRise / 2, 0], [-1, 0, 0], "right"),
      socket("right", [half, roofRise / 2, 0], [1, 0, 0], "left"),
    ],
    collider: [block([side, deckHeight, length], [0, roofRise / 2, 0], undefined, pitch)],
    parts: [
      block([side + 0.36, 0.12, length + 0.45], [0, roofRise / 2 + 0.02, -0.22], grade.roof, pitch),
      ...rafters,
      block([side + 0.4, 0.16, 0.3], [0, roofRise + 0.1, half - 0.1], grade.trim),
    ],
  };
}

function spire(grade: Grade): Kind {
  return {
    description: "Caps a tower that is one square wide.",
    rests_on: [],
    overlap: joint,
    sockets: [socket("eave", [0, 0, -half], [0, 0, -1], "top")],
    collider: pyramid(side, 2.6, 0),
    parts: [
      ...pyramid(side + 0.9, 3, 0.06, grade.roof),
      ...around(quarters, block([side + 0.8, 0.14, 0.3], [0, 0, half + 0.27], grade.trim)),
      column(0.08, 0.9, [0, 2.8, 0], iron),
    ],
  };
}

/** Each with its category, and its price and its health as shares of a wall's. */
const shapes: [name: string, category: string, share: number, make: (grade: Grade) => Kind][] = [
  ["foundation", "Floors", 1.5, (grade) => foundation(square, grade)],
  ["triangle_foundation", "Floors", 1, (grade) => foundation(triangle, grade)],
  ["wall", "Walls", 1, wall],
  ["door", "Walls", 1, door],
  ["window", "Walls", 1, window],
  ["floor", "Floors", 0.75, (grade) => floor(square, grade)],
  ["triangle_floor", "Floors", 0.5, (grade) => floor(triangle, grade)],
  ["stairs", "Floors", 1, stairs],
  ["steps", "Floors", 0.5, steps],
  ["battlement", "Walls", 0.5, battlement],
  ["roof", "Roofs", 0.75, roof],
  ["gable", "Roofs", 0.5, gable],
  ["spire", "Roofs", 1, spire],
];

/** Only timber is for sale. The other grades come by upgrading. */
export function structure(): Record<string, Kind> {
  const entries = grades.flatMap((grade, index) =>
    shapes.map(([name, category, share, make]) => {
      const next = grades[index + 1];
      const cost = Object.entries(grade.cost).map(([trait, amount]) => [trait, Math.ceil(amount * share)]);
      const keys = {
        slot: "free",
        category,
        cost: Object.fromEntries(cost),
        support: grade.name,
        max_health: grade.health * share,
        ...(index === 0 ? { decay_hours: 48 } : { for_sale: false }),
        ...(next && { upgrades_to: [`${next.name}_${name}`] }),
      };
      return [`${grade.name}_${name}`, { ...keys, ...make(grade) }];
    }),
  );
  return Object.fromEntries(entries);
}
