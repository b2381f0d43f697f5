// Prints the build that a new sandbox starts with, as a script for `trowel run`.

import { castle } from "./castle.ts";
import { grounds, things } from "./grounds.ts";
import type { Part } from "./masonry.ts";

/** Sines and cosines leave dust on what should be whole numbers. */
function withoutDust(_name: string, value: unknown): unknown {
  return typeof value === "number" ? Number(value.toFixed(10)) : value;
}

let lastId = 0;

/** Gives the id that it gets. */
function place(part: Part): number {
  console.log(JSON.stringify({ op: "place_part", ...part }, withoutDust));
  return ++lastId;
}

for (const part of [...castle(), ...grounds()]) {
  place(part);
}
for (const parts of things()) {
  console.log(JSON.stringify({ op: "group", ids: parts.map(place) }));
}
