/**
 * Draws a client with three.js, and forwards input to it.
 * @module trowel/three
 */

export type { Avatar, AvatarMaker } from "./avatars.ts";
export { BuildControls, type BuildControlsOptions } from "./build-controls.ts";
export { colorOfPlayer } from "./colors.ts";
export { FollowCamera, type FollowCameraOptions } from "./follow-camera.ts";
export type { Past } from "./past.ts";
export type { PieceListener, ShownPiece } from "./piece-views.ts";
export type { MaterialLook, Sample } from "./samples.ts";
export { type Outlook, WorldView, type WorldViewOptions } from "./world.ts";
