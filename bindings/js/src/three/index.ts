export { BuildControls, type BuildControlsOptions } from "./build-controls.ts";
export { colorOfPlayer } from "./colors.ts";
export type { Past } from "./past.ts";
export type { MaterialLook, Sample } from "./samples.ts";
export { type Outlook, WorldView, type WorldViewOptions } from "./world.ts";
