import type { Axis } from "trowel";

/** The name is also the class that gives each its colour. */
export const axes: readonly { axis: Axis; name: string }[] = [
  { axis: 0, name: "X" },
  { axis: 1, name: "Y" },
  { axis: 2, name: "Z" },
];
