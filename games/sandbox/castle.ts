import { around, ball, block, bond, drum, moved, named, type Part, pyramid, repeat, solid, turned } from "./masonry.ts";
import {
  ashlar,
  cloth,
  flame,
  gold,
  iron,
  lamp,
  marble,
  planks,
  rubble,
  shingles,
  stone,
  timber,
  trim,
} from "./palette.ts";

// The stonework. The gate faces +z.

/** From the middle of the yard to the middle of each wall. */
const reach = 26;

function flag(): Part[] {
  return named("Flag", [
    drum([0, 0, 0], 0.3, 6, timber),
    ball([0, 6, 0], 0.7, gold),
    ...moved([2.15, 3.8, 0], turned(-90, [solid("wedge", [0, 0, 0], [0.15, 2, 4], cloth)])),
  ]);
}

/** Hangs on a wall that faces +z. */
function torch(): Part[] {
  return named("Torch", [
    block([0, 0.3, 0.35], [0.25, 0.2, 0.7], iron),
    drum([0, 0, 0.7], 0.25, 1.3, timber),
    drum([0, 1.2, 0.7], 0.5, 0.25, iron),
    ball([0, 1.35, 0.7], 0.6, flame),
  ]);
}

function torchesAt(places: number[], y: number, z: number): Part[] {
  return places.flatMap((x) => moved([x, y, z], torch()));
}

function merlons(length: number, y: number, z: number): Part[] {
  return repeat(length / 4, (index) => block([4 * index + 2 - length / 2, y, z], [2, 2, 1], stone()));
}

/** Runs along x, and faces +z. */
function curtainWall(length: number): Part[] {
  const torches = (): Part[] => torchesAt(length > 12 ? [-11, 11] : [0], 4, 1.5);
  return [
    ...bond(length, 4, 3, stone),
    block([0, 8, 0], [length, 1, 4], trim),
    ...merlons(length, 9, 1.5),
    ...torches(),
    ...turned(180, torches()),
  ];
}

function roundTower(): Part[] {
  return [
    drum([0, 0, 0], 11, 3, rubble),
    ...repeat(3, (storey) => drum([0, 3 + 4 * storey, 0], 10, 4, ashlar())),
    drum([0, 15, 0], 11, 1, trim),
    drum([0, 16, 0], 12, 1, ashlar()),
    ...around(10, () => [block([0, 17, 5.3], [2, 2, 1], stone())]),
    ...turned(
      45,
      around(4, () => [block([0, 10, 4.9], [0.7, 3, 0.4], iron)]),
    ),
    ...moved([0, 17, 0], flag()),
  ];
}

function squareTower(courses: number, roofHeight: number): Part[] {
  const height = 2 * courses;
  const halves = (y: number): Part[] => [-1.5, 1.5].map((x) => block([x, y, 0], [3, 2, 6], stone()));
  return [
    ...repeat(courses, (course) => turned(90 * course, halves(2 * course))),
    ...around(4, () => [block([0, height - 3.5, 3.05], [1, 2.5, 0.1], iron)]),
    block([0, height, 0], [7, 1, 7], trim),
    ...moved([0, height + 1, 0], pyramid(8, roofHeight, shingles)),
    ball([0, height + roofHeight + 0.6, 0], 1, gold),
  ];
}

function gatehouse(): Part[] {
  const welcome = { text: "Trowel Castle", face: "back", color: "#ffe9b0" };
  const side = (x: number): Part[] => [
    ...moved([x, 0, 0], squareTower(7, 7)),
    block([x, 4, 3.1], [2, 5, 0.2], cloth),
    ...torchesAt([0.68 * x], 4, 3),
  ];
  return [
    ...named("West gate tower", side(-7)),
    ...named("East gate tower", side(7)),
    ...moved([0, 8, 0], bond(8, 2, 4, stone)),
    ...merlons(8, 12, 1.5),
    ...named(
      "Portcullis",
      repeat(8, (index) => solid("truss", [index - 3.5, 5, 1], [1, 3, 1], iron)),
    ),
    block([0, 8.6, 2.15], [7, 2, 0.3], { ...timber, name: "Sign", sign: welcome }),
  ];
}

function keepSide(): Part[] {
  const window = (x: number, y: number): Part[] => [
    block([x, y, 8.05], [1.5, 3, 0.1], lamp),
    block([x, y - 0.5, 8.25], [2.5, 0.5, 0.5], trim),
  ];
  return [
    ...moved([1, 0, 7], bond(14, 10, 2, stone)),
    ...[window(-3.5, 14), window(3.5, 14), window(0, 9)].flat(),
    ...merlons(16, 21, 8.5),
  ];
}

function keep(): Part[] {
  return [
    ...around(4, keepSide),
    block([0, 20, 0], [18, 1, 18], trim),
    ...named("Turret", moved([0, 21, 0], squareTower(4, 9))),
    ...moved([0, 39.5, 0], flag()),
    block([0, 1, 8.15], [4, 5.5, 0.3], { ...planks, name: "Door" }),
    ...torchesAt([-3.5, 3.5], 4, 8),
    block([0, 0, 9], [6, 1, 2], marble),
    ...moved([0, 0, 11.5], turned(180, [solid("wedge", [0, 0, 0], [6, 1, 3], marble)])),
  ];
}

/** Rises along x to the walk on top of a wall. */
function stairs(): Part[] {
  return repeat(9, (step) => repeat(step + 1, (layer) => block([1.5 * step, layer, 0], [1.5, 1, 3], stone())));
}

/** Somebody is still at work on the east wall. */
function scaffold(): Part[] {
  return [
    ...repeat(3, (index) => solid("truss", [0, 0, 6 * index - 6], [2, 8, 2], timber)),
    ...repeat(2, (index) => block([index - 0.5, 8, 0], [1, 0.5, 15], planks)),
    ...repeat(3, (index) => block([5, 0, 2.5 * index], [4, 2, 2], stone())),
    block([5, 2, 1.25], [4, 2, 2], stone()),
  ];
}

export function castle(): Part[] {
  const longWall = (name: string, index: number): Part[] =>
    named(`${name} wall`, turned(90 + 90 * index, moved([0, 0, reach], curtainWall(44))));
  const tower = (name: string, index: number): Part[] =>
    named(`${name} tower`, turned(90 * index, moved([reach, 0, reach], roundTower())));
  return named("Castle", [
    ...["East", "North", "West"].flatMap(longWall),
    ...named(
      "South wall",
      [-16, 16].flatMap((x) => moved([x, 0, reach], curtainWall(12))),
    ),
    ...["South-east", "North-east", "North-west", "South-west"].flatMap(tower),
    ...named("Gatehouse", moved([0, 0, reach], gatehouse())),
    ...named("Keep", moved([0, 0, -10], keep())),
    ...named("Stairs", moved([3.5 - reach, 0, -2], turned(90, stairs()))),
    ...named("Scaffold", moved([reach + 3, 0, 2], scaffold())),
  ]);
}
