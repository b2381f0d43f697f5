import type { PromisedCommands } from "./commands.ts";
import type { Hooks } from "./hooks.ts";
import type { Message } from "./native.ts";
import type { Solid } from "./objects.ts";
import type { Room } from "./room.ts";
import type { News, Showing } from "./showing.ts";
import type { Editing, Input, Parcels, People, Tools, Walking } from "./tools.ts";
import type { Answer, Vector } from "./values.ts";
import type { World } from "./world.ts";

/** Apart from hooks, a callback is called once the call that led to it has returned. */
export interface ClientOptions {
  /** The same as the room's. */
  hooks?: Hooks;
  /**
   * If set, a tool's edit that would leave objects outside their claim is answered "not-allowed", and waits for
   * `confirm`. Meanwhile `state().unconfirmed` says what it would lose. The same goes for `undo` and `redo`.
   */
  confirmsClaimLoss?: boolean;
  /**
   * If set, one finger is the camera's unless `capturesTouchAt` says otherwise. A tap selects, paints or aims, and
   * `work("place")` puts down what is aimed. Otherwise a finger is the left button to the tools for parts.
   */
  tapsToAim?: boolean;
  /** The room's last word on any request. It `isAwaited` if it also settles a promise. */
  onAnswer?(answer: Answer, isAwaited: boolean): void;
  /**
   * These objects were made, changed or removed, had a trait change, or came into range or left it. `world.object` and
   * `world.trait` say how they are now.
   */
  onChange?(ids: number[]): void;
}

/** One player's copy of what is near them in a room, which shows their edits at once, and the tools that make those. */
export interface Client extends Input, Tools, Editing, Walking, Parcels, People, Showing, News {
  /** It has the player's unanswered edits too. Until the room answers, a new object has a provisional id. */
  readonly world: World;
  /** As this player. */
  readonly commands: PromisedCommands;

  /** Joins a room in this same program, as a new player or a known one. It is settled once all that is near has come. */
  join(room: Room, player: string): Promise<void>;
  /** To be called when a connection opens. Its messages must arrive whole and in order. */
  connect(send: (message: Message) => void): void;
  receive(message: Uint8Array | ArrayBuffer): void;
  /** To be called when it is lost. Unanswered edits go on showing, and are sent again with the next connection. */
  disconnect(): void;
  /**
   * Has the room send what is near a point, and shows others what this player is doing. Call it 10 to 20 times a
   * second. With `wantsPaths`, a room that has a navmesh sends that too.
   */
  attend(focus: Vector, wantsPaths?: boolean): void;
  /** As the room's. */
  setScenery(key: number, solids: Solid[]): void;
  /** Disconnects, and frees its memory. */
  dispose(): void;
}
