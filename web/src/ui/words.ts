import type { Price } from "trowel";

export function cssOf(color: number): string {
  return `#${color.toString(16).padStart(6, "0")}`;
}

/** A name from a game file, such as `olive_oil`, as a player reads it. */
export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

export function amountsIn(price: Price): string[] {
  return price.map(({ trait, amount }) => `${amount.toLocaleString("en")} ${spaced(trait)}`);
}
