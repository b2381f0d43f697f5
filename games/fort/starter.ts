// Prints what a new fort world starts with, as a script for `trowel run`.

import { groundAt } from "./land.ts";
import { apothem, half, quarters, side, turned, type Vector } from "./shapes.ts";
import { deckHeight, footingHeight, stepsSize, wallDepth } from "./structure.ts";

function print(operation: object): void {
  console.log(
    JSON.stringify(operation, (_name, value) => (typeof value === "number" ? Number(value.toFixed(7)) : value)),
  );
}

/** A place and a direction to build from. */
class Frame {
  readonly origin: Vector;
  readonly degrees: number;

  constructor(origin: Vector, degrees: number) {
    this.origin = origin;
    this.degrees = degrees;
  }

  at(offset: Vector, degrees = 0): Frame {
    const [x, y, z] = turned(offset, this.degrees);
    return new Frame([this.origin[0] + x, this.origin[1] + y, this.origin[2] + z], this.degrees + degrees);
  }

  /** The middle of one side of a square, facing outward. */
  edge(degrees: number, height = 0): Frame {
    return this.at([0, height, 0], degrees).at([0, 0, half]);
  }

  place(piece: string, variant?: string): void {
    const angle = (this.degrees * Math.PI) / 360;
    print({ op: "place", piece, position: this.origin, rotation: [0, Math.sin(angle), 0, Math.cos(angle)], variant });
  }
}

const onGround = (x: number, z: number, degrees = 0): Frame => new Frame([x, groundAt(x, z), z], degrees);

/** Places a foundation, and gives the middle of its top. */
function found(x: number, z: number, degrees: number, piece: string): Frame {
  const base = onGround(x, z, degrees);
  base.place(piece);
  return base.at([0, footingHeight, 0]);
}

/** Each storey lists its four walls, from the front round. Gives the middle of the top. */
function raise(base: Frame, storeys: string[][]): Frame {
  for (const [level, walls] of storeys.entries()) {
    for (const [index, piece] of walls.entries()) {
      base.edge(90 * index, level * side).place(piece);
    }
  }
  return base.at([0, storeys.length * side, 0]);
}

const storey = (grade: string, ...walls: string[]): string[] => walls.map((wall) => `${grade}_${wall}`);

function lightDoor(wall: Frame): void {
  for (const x of [-1, 1]) {
    wall.at([x, 1.5, wallDepth + 0.17]).place("torch");
  }
}

function oldTower(): void {
  const base = found(7, -12, -12, "stone_foundation");
  const top = raise(base, [
    storey("stone", "door", "wall", "wall", "wall"),
    storey("stone", "wall", "window", "wall", "window"),
    storey("timber", "window", "wall", "window", "wall"),
    storey("timber", "window", "window", "window", "window"),
  ]);
  top.place("stone_spire");
  base
    .edge(0)
    .at([0, -stepsSize.rise, stepsSize.run / 2], 180)
    .place("stone_steps");
  base
    .edge(0, side)
    .at([0, 0.6, wallDepth + 0.05])
    .place("banner", "red");
  lightDoor(base.edge(0));
}

/** A keep with a hall of two squares beside it, and a bastion on a triangle. */
function manor(): void {
  const keep = found(-13, -10, 25, "granite_foundation");
  const top = raise(keep, [
    storey("granite", "window", "door", "wall", "wall"),
    storey("granite", "wall", "wall", "window", "window"),
    storey("stone", "window", "window", "window", "window"),
  ]);
  top.at([0, -deckHeight, 0]).place("stone_floor");
  for (const degrees of quarters) {
    top.edge(degrees).place("stone_battlement");
  }
  keep
    .edge(0, side)
    .at([0, 0.6, wallDepth + 0.05])
    .place("banner", "blue");

  const bastion = keep.edge(270).at([0, 0, apothem], 180);
  bastion.at([0, -footingHeight, 0]).place("granite_triangle_foundation");
  for (const degrees of [120, 240]) {
    bastion.at([0, 0, 0], degrees).at([0, 0, apothem]).place("granite_battlement");
  }
  hall(keep.at([side, 0, 0]));
}

function hall(first: Frame): void {
  const second = first.at([side, 0, 0]);
  for (const [room, front] of [
    [first, "timber_window"],
    [second, "timber_door"],
  ] as const) {
    room.at([0, -footingHeight, 0]).place("stone_foundation");
    room.edge(0).place(front);
    room.edge(180).place("timber_wall");
    room.at([0, side, 0], 180).place("timber_roof");
  }
  second.edge(90).place("timber_window");
  second.edge(90, side).place("timber_gable");
  second
    .edge(0)
    .at([0, -stepsSize.rise, stepsSize.run / 2], 180)
    .place("timber_steps");
  lightDoor(second.edge(0));
  first.at([0.2, 0, -0.7]).place("table");
  first.at([0.5, 0.8, -0.7]).place("candle");
  first.at([0.2, 0, 0.3]).place("stool");
  second.at([0.7, 0, -0.2]).place("bed");
}

/** On a spiral, which spreads them evenly without rows. The valley and the edges stay clear. */
function scatter(): void {
  for (let index = 9; index < 260; ++index) {
    const [x, , z] = turned([0, 0, 6.9 * Math.sqrt(index)], 137.508 * index);
    const isClearing = Math.sin(x / 17 + 1) * Math.sin(z / 19) > 0.35 || Math.hypot(x + 8, z + 10) < 15;
    if (!isClearing) {
      onGround(x, z, 47 * index).place(index % 4 === 0 ? "boulder" : "tree");
    }
  }
}

oldTower();
manor();
// So that the old buildings do not rot, and only a catapult can take them down.
print({ op: "set_area", position: [7, 0, -12], radius: 5, access: "private" });
print({ op: "set_area", position: [-11, 0, -11], radius: 8, access: "private" });
onGround(2, 11.5, 168).place("catapult");
onGround(-5, 8, 20).place("red_flag");
onGround(-8, 10, 35).place("blue_flag");
onGround(8, 6).place("tree");
onGround(10, 11).place("boulder");
scatter();
