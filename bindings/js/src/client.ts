import type { PromisedCommands } from "./commands.ts";
import type { Explorer } from "./explorer.ts";
import type { HistoryViewing } from "./history.ts";
import type { Hooks } from "./hooks.ts";
import type { Message } from "./native.ts";
import type { Solid } from "./objects.ts";
import type { Room } from "./room.ts";
import type { News, Showing } from "./showing.ts";
import type { Editing, Input, Parcels, People, Tools, Walking } from "./tools.ts";
import type { Answer, Vector } from "./values.ts";
import type { World } from "./world.ts";

/** The options of `createClient`. Apart from hooks, a callback is called once the call that led to it has returned. */
export interface ClientOptions {
  /** The game's own rules. Give the client the same hooks as the room. */
  hooks?: Hooks;
  /**
   * If set, a tool's edit, an undo or a redo that would leave objects outside their claim is answered "not-allowed",
   * and waits for `confirm`. Meanwhile `state().unconfirmed` says what it would lose.
   */
  confirmsClaimLoss?: boolean;
  /**
   * If set, one finger moves the camera unless `capturesTouchAt` says otherwise. A tap selects, paints or aims, and
   * `work("place")` puts down what is aimed. Otherwise a finger acts as the left button for the part tools.
   */
  tapsToAim?: boolean;
  /** Called with the room's final answer to any request. `isAwaited` says whether it also resolves a promise. */
  onAnswer?(answer: Answer, isAwaited: boolean): void;
  /**
   * Called with the objects that were made, changed or removed, had a trait change, or came into range or left it.
   * `world.object` and `world.trait` say how they are now.
   */
  onChange?(ids: number[]): void;
  /** Called with each line that the game tells this player. */
  onMessage?(text: string): void;
  /** Called with each error in the checks of the game's Lua script. By default they go to the console. */
  onLog?(line: string): void;
  /** Called once messages that had to wait for Lua to load have been received, so there may be more to draw. */
  onResume?(): void;
}

/**
 * One player's copy of what is near them in a room, which predicts their edits, and the tools that make those edits.
 */
export interface Client extends Input, Tools, Editing, Walking, Parcels, People, Showing, News, HistoryViewing {
  /**
   * The client's world, with the player's unanswered edits. Until the room answers, a new object has a provisional id.
   */
  readonly world: World;
  /** The commands that this player can send. */
  readonly commands: PromisedCommands;
  readonly explorer: Explorer;

  /**
   * Joins a room in this same program, as a new player or a known one. Resolves once the nearby objects have loaded.
   */
  join(room: Room, player: string): Promise<void>;
  /** To be called when a connection opens. Its messages must arrive whole and in order. */
  connect(send: (message: Message) => void): void;
  receive(message: Uint8Array | ArrayBuffer): void;
  /** To be called when the connection is lost. Unanswered edits go on showing, and are sent again on reconnecting. */
  disconnect(): void;
  /**
   * Has the room send what is near a point, and shows others what this player is doing. Call it 10 to 20 times a
   * second. With `wantsPaths`, a room that has a navmesh sends that too.
   */
  attend(focus: Vector, wantsPaths?: boolean): void;
  /** Replaces the set of the game's own solids under a key, to aim at. Give it the same sets as `Room.setScenery`. */
  setScenery(key: number, solids: Solid[]): void;
  /** Disconnects, and frees the client's memory. */
  dispose(): void;
}
