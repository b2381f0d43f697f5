/**
 * The room, the client and their values.
 * @module trowel
 */

export type * from "./client.ts";
export type { Commands, Dry, Edits, GameEdits, PromisedCommands } from "./commands.ts";
export { createClient } from "./create-client.ts";
export type * from "./explorer.ts";
export type * from "./game.ts";
export type * from "./history.ts";
export type { Consequences, Edit, Hooks, Objection, Rule, Timer, Traits, VerbCall, VerbRule } from "./hooks.ts";
export type { Message } from "./native.ts";
export * from "./objects.ts";
export * from "./room.ts";
export type { Outcome } from "./script.ts";
export type * from "./showing.ts";
export type * from "./state.ts";
export type * from "./tools.ts";
export * from "./values.ts";
export type { CommandEdit, Hit, PlayerSummary, World } from "./world.ts";
