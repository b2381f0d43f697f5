// Prints the build that a new sandbox starts with, as a script for `trowel run`.

import { castle } from "./castle.ts";
import { grounds, things } from "./grounds.ts";
import type { Group, Part } from "./masonry.ts";

/** Sines and cosines leave dust on what should be whole numbers. */
function withoutDust(_name: string, value: unknown): unknown {
  return typeof value === "number" ? Number(value.toFixed(10)) : value;
}

const members = new Map<Group, { depth: number; ids: number[] }>();
const parts: Part[] = [...castle(), ...grounds(), ...things()];
for (const [index, { groups = [], ...part }] of parts.entries()) {
  console.log(JSON.stringify({ op: "place_part", ...part }, withoutDust));
  for (const [depth, group] of groups.entries()) {
    members.set(group, { depth, ids: [...(members.get(group)?.ids ?? []), index + 1] });
  }
}

// The innermost first, so that each is there to be kept within the next.
for (const [{ name }, { ids }] of [...members].sort(([, one], [, other]) => other.depth - one.depth)) {
  console.log(JSON.stringify({ op: "group", name, nest: true, ids }));
}
