import {
  around,
  ball,
  block,
  drum,
  type Look,
  moved,
  named,
  type Part,
  pyramid,
  repeat,
  solid,
  turned,
} from "./masonry.ts";
import {
  boulder,
  brick,
  canvas,
  cloth,
  cobble,
  embers,
  flame,
  iron,
  leaves,
  planks,
  plaster,
  pumpkin,
  rubble,
  soil,
  tile,
  timber,
  trim,
  water,
} from "./palette.ts";

// What stands in and round the castle.

function house(walls: Look): Part[] {
  const slope = (): Part[] => repeat(7, (index) => solid("wedge", [2 * index - 6, 6, -2.5], [2, 4, 5], tile()));
  const front = (): Part[] => [
    ...repeat(4, (index) => block([4 * index - 6, 1, 4], [0.5, 5, 0.5], timber)),
    ...[-4, 4].map((x) => block([x, 2.5, 4.05], [1.5, 2, 0.1], iron)),
  ];
  return [
    block([0, 0, 0], [13, 1, 9], rubble),
    block([0, 1, 0], [12, 5, 8], walls),
    block([0, 1, 4.05], [2, 4, 0.1], planks),
    block([4, 7, -1.5], [1.5, 4.5, 1.5], brick),
    ...around(2, () => [...front(), ...slope()]),
  ];
}

function well(): Part[] {
  return [
    ...around(8, () => [block([0, 0, 2], [1.2, 1.5, 1], rubble)]),
    drum([0, 0, 0], 4, 1, water),
    ...around(2, () => [block([2, 1.5, 0], [0.4, 3, 0.4], timber)]),
    ...moved([0, 4.5, 0], pyramid(5.5, 2, tile())),
  ];
}

function forge(): Part[] {
  return [
    block([0, 0, 0], [4, 2, 3], brick),
    block([0, 2, 0.5], [3, 0.25, 1.5], embers),
    block([0, 2, -1], [4, 2, 1], brick),
    block([0, 4, -1], [2, 3, 1], brick),
    drum([3.5, 0, 2], 1.2, 1, timber),
    block([3.5, 1, 2], [1.5, 0.6, 0.6], iron),
  ];
}

function boulders(): Part[] {
  return [
    solid("wedge", [0, 0, 0], [4, 2.5, 3], boulder),
    block([0, 0, 2.25], [4, 2.5, 1.5], boulder),
    ...turned(35, [block([3.5, 0, 1.5], [2, 1.2, 2], boulder)]),
  ];
}

function tree(height: number): Part[] {
  return [
    drum([0, 0, 0], 1.2, height, timber),
    ball([0, height - 1, 0], 6.5, leaves()),
    ...turned(
      70 * height,
      around(3, () => [ball([2.3, height - 1.5, 0], 4.2, leaves())]),
    ),
  ];
}

function stall(): Part[] {
  const stripe = (index: number): Part =>
    solid("wedge", [index - 2.5, 4, 0], [1, 1.5, 4], index % 2 === 0 ? cloth : canvas);
  return [
    ...[-2.7, 2.7].flatMap((x) => [-1.6, 1.6].map((z) => block([x, 0, z], [0.3, 4, 0.3], timber))),
    ...repeat(6, stripe),
    block([0, 0, -1], [5, 1.5, 1.5], planks),
    ...repeat(5, (index) => ball([0.9 * index - 1.8, 1.5, -1], 0.8, pumpkin)),
  ];
}

function garden(): Part[] {
  const fence = (): Part[] => [
    ...repeat(7, (index) => block([2 * index - 7, 0, 7], [0.5, 2, 0.5], timber)),
    ...[0.6, 1.4].map((y) => block([0, y, 7], [13.5, 0.3, 0.2], planks)),
  ];
  const bed = (row: number): Part[] => [
    block([0, 0, 3 * row - 4.5], [11, 0.4, 2], soil),
    ...repeat(6, (index) => ball([1.8 * index - 4.5, 0.2, 3 * row - 4.5], 1.2, row % 2 === 0 ? leaves() : pumpkin)),
  ];
  return [...around(4, fence), ...repeat(4, bed)];
}

function road(): Part[] {
  const kerb = (x: number): Part[] => repeat(22, (index) => block([x, 0, 2 * index + 4], [0.5, 0.4, 2], trim));
  const lamppost = (): Part[] => [drum([4.5, 0, 0], 0.4, 4, iron), ball([4.5, 4, 0], 1, flame)];
  return [
    block([0, 0, 25], [6, 0.25, 44], cobble),
    ...[-3.25, 3.25].flatMap(kerb),
    ...[36, 45].flatMap((z) => moved([0, 0, z], around(2, lamppost))),
  ];
}

const trees: [x: number, z: number, height: number][] = [
  [-18, 41, 5],
  [-29, 44, 4],
  [-41, 30, 6],
  [-42, 6, 5],
  [-40, -18, 6],
  [-14, -41, 6],
  [20, -42, 5],
  [42, -24, 6],
  [48, -14, 4],
  [-15, -17, 5],
  [-52, 18, 4],
  [-50, -34, 5],
  [2, -47, 4],
  [37, -43, 5],
  [-38, 50, 5],
];

/** Each is to be one group. */
export function things(): Part[] {
  return [
    ...named("Cottage", moved([-17, 0, 8], turned(90, house(plaster)))),
    ...named("Brick house", moved([17.5, 0, -8], turned(-90, house(brick)))),
    ...named("Well", moved([11, 0, 11], well())),
    ...named("Forge", moved([-16, 0, -6], forge())),
    ...named("Boulders", moved([-29, 0, 53], turned(200, boulders()))),
    ...named("Stall", moved([-11, 0, 19], stall())),
    ...named("Stall", moved([-8, 0, 9], turned(-90, stall()))),
    ...named("Garden", moved([48, 0, 2], garden())),
    ...trees.flatMap(([x, z, height]) => named("Tree", moved([x, 0, z], tree(height)))),
  ];
}

export function grounds(): Part[] {
  return [
    ...named(
      "Barrels",
      repeat(3, (index) => drum([20, 0, 2 * index + 3], 1.8, 2.5, planks)),
    ),
    ...named("Road", road()),
  ];
}
