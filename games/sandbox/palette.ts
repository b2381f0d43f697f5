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
export const ashlar = shadesOf("pavement", "#cfc8b8", "#c8c1b1", "#d4cdbd");
export const tile = shadesOf("clay_roof_tiles", "#c4553b", "#b94d36", "#cc6043");
export const leaves = shadesOf("leafy_grass", "#4d8f45", "#5c9e4a", "#3f8043", "#6fa84b");

export const trim: Look = { material: "granite", color: "#9a968e" };
export const rubble: Look = { material: "cobblestone", color: "#9d988c" };
export const cobble: Look = { material: "cobblestone", color: "#b3a890" };
export const brick: Look = { material: "brick", color: "#a85c44" };
export const marble: Look = { material: "marble", color: "#dad7d0" };
export const boulder: Look = { material: "rock", color: "#8f918f" };
export const soil: Look = { material: "ground", color: "#6b4c32" };
export const embers: Look = { material: "cracked_lava", color: "#40302e" };
export const shingles: Look = { material: "roof_shingles", color: "#466da6" };
export const timber: Look = { material: "wood", color: "#6f4a2e" };
export const planks: Look = { material: "wood_planks", color: "#ab7c4a" };
export const plaster: Look = { material: "plaster", color: "#f0e7d2" };
export const iron: Look = { material: "metal", color: "#3b3f48" };
export const gold: Look = { material: "foil", color: "#f0b72f", reflectance: 0.2 };
export const cloth: Look = { material: "fabric", color: "#d23f36" };
export const canvas: Look = { material: "fabric", color: "#f0e7d2" };
export const pumpkin: Look = { material: "plastic", color: "#e8892b" };
export const lamp: Look = { material: "neon", color: "#ffae3c" };
export const flame: Look = { ...lamp, name: "Flame", light: { color: "#ffb060", range: 13, brightness: 1.1 } };
export const water: Look = { material: "glass", color: "#2f86c8", reflectance: 0.3 };
