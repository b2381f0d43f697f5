// The fort's furniture, its catapult, and what stands on the land.

import {
  around,
  ball,
  block,
  column,
  type Finish,
  type Kind,
  pyramid,
  quarters,
  type Shape,
  type Vector,
} from "./shapes.ts";
import { iron, oak } from "./structure.ts";

const pine = { material: "wood_planks", color: "#b4824c" };
const rock = { material: "rock", color: "#989ca4" };
const flame = { material: "neon", color: "#ff9a2e" };
const cloth = (color: string): Finish => ({ material: "fabric", color });
const untinted = (parts: Shape[]): object[] => parts.map((part) => ({ ...part, tinted: false }));

export const teamColors = { red: "#c8372d", blue: "#2f6fd0" };

/** A collider that stands on the origin. */
const standing = ([x, y, z]: Vector): Shape[] => [block([x, y, z], [0, y / 2, 0])];

function legs(x: number, z: number, height: number): Shape[] {
  return [-x, x].flatMap((each) => [-z, z].map((other) => block([0.1, height, 0.1], [each, height / 2, other], oak)));
}

function furniture(wood: number, size: Vector, parts: object[], keys: Kind = {}): Kind {
  return {
    slot: "free",
    category: "Furniture",
    cost: { wood },
    max_health: 60,
    ...keys,
    collider: standing(size),
    parts,
  };
}

function catapult(): Kind {
  const wheels = [-0.85, 0.85].flatMap((x) =>
    [-0.9, 0.9].flatMap((z): Shape[] => [
      { shape: "cylinder", ...block([0.16, 0.8, 0.8], [x, 0.4, z], oak) },
      { shape: "cylinder", ...block([0.26, 0.2, 0.2], [x, 0.4, z], iron) },
    ]),
  );
  const sides = [-0.62, 0.62].flatMap((x) => [
    block([0.2, 0.22, 2.8], [x, 0.45, 0], pine),
    block([0.17, 1.3, 0.17], [x, 1.15, 0.35], pine),
    block([0.14, 1.45, 0.14], [x, 1.05, 0.8], oak, [-38, 0, 0]),
  ]);
  return {
    slot: "free",
    category: "War",
    description: "Throws stones at whatever is ahead of it.",
    cost: { wood: 40, stone: 10 },
    max_health: 300,
    turn_step: 5,
    traits: { range: 24 },
    verbs: ["fire", "turn_left", "turn_right", "range"],
    collider: [column(2.6, 1.8, [0, 0, 0])],
    parts: [
      ...wheels,
      ...sides,
      ...[-1.2, 0.1, 1.2].map((z) => block([1.4, 0.16, 0.2], [0, 0.45, z], oak)),
      { shape: "cylinder", ...block([1.5, 0.26, 0.26], [0, 1.75, 0.35], { material: "leather", color: "#8a5a34" }) },
      block([0.15, 0.15, 2.1], [0, 1.05, -0.7], pine, [28, 0, 0]),
      column(0.6, 0.16, [0, 1.5, -1.55], iron),
      ball(0.46, [0, 1.8, -1.55], rock),
    ],
  };
}

function flag(color: string, keys: Kind): Kind {
  const parts = [
    column(0.7, 0.25, [0, 0, 0], rock),
    column(0.1, 3.4, [0, 0.25, 0], oak),
    ball(0.2, [0, 3.7, 0], { material: "metal", color: "#d9b44a" }),
    block([1.2, 0.07, 0.07], [0, 3.35, 0.08], oak),
  ];
  return {
    slot: "free",
    ...keys,
    collider: [column(0.7, 3.6, [0, 0, 0])],
    parts: [
      ...untinted(parts),
      block([1, 1.7, 0.03], [0, 2.48, 0.1], cloth(color)),
      ...untinted([block([0.4, 0.4, 0.05], [0, 2.6, 0.1], cloth("#f2e6c4"), [0, 0, 45])]),
    ],
  };
}

function tree(): Kind {
  const tiers = [3, 2.4, 1.7].flatMap((width, tier) =>
    around(
      [30 * tier],
      ...pyramid(width, 2.1, 1.2 + 1.15 * tier, {
        material: "leafy_grass",
        color: ["#2f6b3c", "#387a44", "#43894c"][tier] ?? "",
      }),
    ),
  );
  return {
    slot: "free",
    for_sale: false,
    traits: { left: 5 },
    verbs: ["cut_wood"],
    // The crown keeps the camera out.
    collider: [column(0.8, 2.2, [0, 0, 0]), column(2.4, 2.6, [0, 2.2, 0])],
    parts: [column(0.5, 2, [0, -0.4, 0], oak), ...tiers],
  };
}

function boulder(): Kind {
  const parts = [
    block([1.7, 1.3, 1.4], [0, 0.4, 0], rock, [14, 20, 18]),
    block([1, 0.9, 1.1], [0.75, 0.2, 0.5], { ...rock, color: "#868a93" }, [25, 55, 10]),
    block([0.7, 0.6, 0.6], [-0.8, 0.1, 0.45], rock, [10, 30, 35]),
  ];
  return {
    slot: "free",
    for_sale: false,
    traits: { left: 5 },
    verbs: ["quarry"],
    collider: [column(2, 1.2, [0, 0, 0])],
    parts,
  };
}

export function props(): Record<string, Kind> {
  const hearthStones = around([...quarters, 45, 135, 225, 315], block([0.4, 0.24, 0.26], [0, 0.12, 0.48], rock));
  const banner = [
    block([1.1, 0.06, 0.08], [0, 1.77, 0], oak),
    block([0.4, 0.4, 0.05], [0, 1.05, 0], cloth("#f2e6c4"), [0, 0, 45]),
  ];
  return {
    hearth: furniture(
      10,
      [1.2, 0.7, 1.2],
      [
        ...hearthStones,
        ...around([0, 60, 120], block([0.7, 0.12, 0.12], [0, 0.12, 0], oak)),
        ...pyramid(0.4, 0.65, 0.15, flame),
      ],
      {
        category: "War",
        description: "Claims the land round it for you and your team. Timber that is in no claim rots.",
        claim_radius: 14,
        max_health: 600,
      },
    ),
    catapult: catapult(),
    torch: furniture(
      1,
      [0.2, 0.8, 0.34],
      [
        block([0.14, 0.3, 0.04], [0, 0.25, -0.15], iron),
        block([0.07, 0.55, 0.07], [0, 0.33, -0.04], oak, [22, 0, 0]),
        column(0.16, 0.08, [0, 0.54, 0.06], iron),
        { ...ball(0.19, [0, 0.69, 0.06], flame), light: { color: "#ffb060", range: 7 } },
      ],
      { rests_on: ["wall"] },
    ),
    banner: furniture(
      2,
      [1.1, 1.8, 0.1],
      [...untinted(banner), block([0.95, 1.75, 0.03], [0, 0.875, 0], cloth(teamColors.red))],
      { rests_on: ["wall"], variants: teamColors },
    ),
    table: furniture(4, [1.8, 0.8, 0.9], [block([1.8, 0.08, 0.9], [0, 0.76, 0], pine), ...legs(0.75, 0.33, 0.72)], {
      tags: ["table"],
    }),
    stool: furniture(1, [0.5, 0.48, 0.5], [column(0.5, 0.07, [0, 0.41, 0], pine), ...legs(0.13, 0.13, 0.41)]),
    candle: furniture(
      1,
      [0.14, 0.3, 0.14],
      [
        column(0.14, 0.03, [0, 0, 0], iron),
        column(0.06, 0.19, [0, 0.03, 0], { material: "smooth_plastic", color: "#f3ead0" }),
        ball(0.06, [0, 0.26, 0], flame),
      ],
      { needs: ["table"] },
    ),
    bed: furniture(
      6,
      [1.1, 0.55, 2.1],
      [
        block([1.1, 0.2, 2.1], [0, 0.25, 0], oak),
        block([1.1, 0.9, 0.08], [0, 0.45, -1.01], oak),
        block([1, 0.18, 1.95], [0, 0.43, 0.02], cloth("#eee6d2")),
        block([1.04, 0.2, 1.3], [0, 0.45, 0.36], cloth("#8f3b34")),
        block([0.6, 0.12, 0.34], [0, 0.57, -0.7], cloth("#ffffff")),
        ...legs(0.5, 1, 0.15),
      ],
    ),
    barrel: furniture(
      2,
      [0.75, 1, 0.75],
      [column(0.72, 1, [0, 0, 0], pine), ...[0.15, 0.78].map((height) => column(0.75, 0.07, [0, height, 0], iron))],
    ),
    red_flag: flag(teamColors.red, { for_sale: false, verbs: ["join_red"] }),
    blue_flag: flag(teamColors.blue, { for_sale: false, verbs: ["join_blue"] }),
    tree: tree(),
    boulder: boulder(),
  };
}
