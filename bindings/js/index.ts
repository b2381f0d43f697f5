import instantiate from "trowel-wasm";
import type { Core } from "./client.ts";

export type * from "./client.ts";
export type * from "./game.ts";
export type * from "./values.ts";

/** Where each field lies among an instance's numbers. */
export const instanceLayout = {
  stride: 22,
  /** A 4 by 4 matrix, column by column. */
  transform: { offset: 0, size: 16 },
  /** Red, green and blue in sRGB, then opacity; each from 0 to 1. */
  color: { offset: 16, size: 4 },
  /** Reflectance from 0 to 1, then the material's number. */
  finish: { offset: 20, size: 2 },
} as const;

/** Fetches and starts the WebAssembly core. */
export function loadCore(): Promise<Core> {
  return instantiate();
}
