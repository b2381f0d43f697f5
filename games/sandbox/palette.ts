import type { Look } from "./masonry.ts";

let seed = 7;

/** A different shade each time, and the same shades on every run. */
function shadesOf(material: string, ...colors: string[]): () => Look {
  return () => {
    seed = (seed * 48271) % 2147483647;
    return { material, color: colors[seed % colors.length] ?? "#000000" };
  };
}

export const stone = shadesOf("limestone", "#cfc8b8", "#c6bfaf", "#d8d1c1", "#bcb6a8", "#cbc2ae");
export const cobble = shadesOf("cobblestone", "#a39c8f", "#b0a898", "#999488", "#b8ae9b");
export const tile = shadesOf("clay_roof_tiles", "#c4553b", "#b94d36", "#cc6043");
export const leaves = shadesOf("leafy_grass", "#4d8f45", "#5c9e4a", "#3f8043", "#6fa84b");

export const trim: Look = { material: "granite", color: "#9a968e" };
export const slate: Look = { material: "slate", color: "#40679f" };
export const timber: Look = { material: "wood", color: "#6f4a2e" };
export const planks: Look = { material: "wood_planks", color: "#ab7c4a" };
export const plaster: Look = { material: "plaster", color: "#f0e7d2" };
export const iron: Look = { material: "metal", color: "#3b3f48" };
export const gold: Look = { material: "foil", color: "#f0b72f", reflectance: 0.2 };
export const cloth: Look = { material: "fabric", color: "#d23f36" };
export const pumpkin: Look = { material: "plastic", color: "#e8892b" };
export const lamp: Look = { material: "neon", color: "#ffc55c" };
export const water: Look = { material: "glass", color: "#3d9bd6", transparency: 0.2, reflectance: 0.3 };
