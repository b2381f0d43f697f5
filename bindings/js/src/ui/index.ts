/**
 * Optional pieces of a HUD, as plain elements. They need the style sheet `trowel/ui.css`.
 * @module trowel/ui
 */

export { Handles } from "./handles.ts";
export { Hud, type HudOptions } from "./hud.ts";
export { Palette, type PaletteOptions } from "./palette.ts";
