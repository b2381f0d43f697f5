// Prints the build that a new sandbox starts with, as a script for `trowel run`.

import { castle } from "./castle.ts";
import { grounds } from "./grounds.ts";

/** Sines and cosines leave dust on what should be whole numbers. */
function withoutDust(_name: string, value: unknown): unknown {
  return typeof value === "number" ? Number(value.toFixed(10)) : value;
}

for (const part of [...castle(), ...grounds()]) {
  console.log(JSON.stringify({ op: "place_part", ...part }, withoutDust));
}
