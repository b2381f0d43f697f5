import { checkOptions } from "./checks.ts";
import { askedBy, type Commands, commandsOf, type GameEdits, nameIn } from "./commands.ts";
import { guarded } from "./guarded.ts";
import type { HistoryFilter, HistoryPage, RollbackReport } from "./history.ts";
import { type Edit, HookCaller, type Hooks, type Timer, type VerbRule } from "./hooks.ts";
import { loadLua, luaFor } from "./lua.ts";
import { bytesOf, type Core, deferred, loadCore, type Message, type NativeRoom, setScenery } from "./native.ts";
import type { Solid, WorldObject } from "./objects.ts";
import { type Outcome, parsed, runOn } from "./script.ts";
import type { World } from "./world.ts";

const tickMilliseconds = 40;
/** An hour, as for the operation `step`. */
const maxStep = 216_000;
/** The core counts it in 32 bits. */
const maxBacklog = 2 ** 31 - 1;

/** An object was placed, moved or removed. */
export interface RoomEvent {
  /** Any change to what stands counts as "moved", and storing as "removed". The action says more. */
  kind: "placed" | "moved" | "removed";
  action: Edit["action"] | "grant" | "restore";
  /** Who made the edit; null if the game did it for nobody. */
  player: string | null;
  id: number;
  before: WorldObject | null;
  after: WorldObject | null;
  /** Its entry, if the room keeps a history. */
  entry?: number;
}

export interface RoomOptions {
  /** The text of a game.toml. Without it the ground is flat, and there are parts but no pieces. */
  game?: string;
  /** The world to start with: what `save` gave, or any script. */
  script?: string;
  /**
   * Whether the world is persistent, so that roles count. Otherwise it is a match, where everybody is a member and
   * edits only their own objects.
   */
  held?: boolean;
  /** Whether the room keeps a history, in memory, for `history` and `rollback`. `save` leaves it out. */
  history?: boolean;
  hooks?: Hooks;
  /** What carries out each verb that the game declares, in place of the script's function. */
  verbs?: Record<string, VerbRule>;
  /** The game's clock runs while the room has a connection, and by `step`. */
  timers?: Timer[];
  /** The text of the Lua script that the game names. It stands after the hooks, and clients are sent it. */
  lua?: string;
  /** Called with each error of the Lua script's, and with what it prints. By default they go to the console. */
  onLog?(line: string): void;
  /** Called for each edit, in order, once the call that made it has returned. */
  onEvent?(event: RoomEvent): void;
}

/** The room's end of a game's own transport, such as a WebSocket. Messages must arrive whole and in order. */
export interface Link {
  send(message: Message): void;
  /** Closes the connection once all that was sent has gone. The room has already forgotten it. */
  close?(): void;
  /**
   * How many sent bytes are still queued, as a WebSocket counts them. While there are many, the room delays what can
   * wait. If reading this throws, the link is closed.
   */
  readonly bufferedAmount?: number;
}

export interface Connection {
  receive(message: Uint8Array | ArrayBuffer): void;
  /** To be called when the transport has closed. */
  disconnect(): void;
}

/** The server's side of a world: it has the authoritative copy in memory, and accepts or refuses every edit. */
export interface Room {
  readonly world: World;
  /** The game's own commands, which skip the checks of reach and access. */
  readonly commands: Commands<GameEdits>;
  /** The commands of a player who has joined, judged in full. */
  as(player: string): Commands;
  /** The game's own commands, with a player who pays and is credited. */
  for(player: string): Commands<GameEdits>;
  /**
   * Replaces a set of the game's own solids, to aim at. They block pieces, and parts that may not overlap. Put all that
   * stands still under one key, and each body that moves under its own. Set them in each client too.
   */
  setScenery(key: number, solids: Solid[]): void;
  /** Admits a client as this player, whom the caller has authenticated. A new player joins as a member. */
  connect(player: string, link: Link): Connection;
  /** Moves the game's clock on by this many ticks, of which a second has 60, and runs the timers that are due. */
  step(ticks: number): void;
  /** Lists what was done, newest first. `before` is the `next` of the last page. */
  history(query?: HistoryFilter & { before?: number; limit?: number }): Outcome<HistoryPage>;
  /** Takes back the entries that match, or one entry, and spares what others have done since. */
  rollback(request: (HistoryFilter | { entry: number }) & { dry?: boolean }): Outcome<RollbackReport>;
  /** The whole world as a script, which `createRoom` and `trowel import` take. The newest ids may be given out again
   * after that, if nothing has them. */
  save(): string;
  /** Closes the room's connections and frees its memory. While it has a connection, a room keeps Node running. */
  dispose(): void;
}

class CoreRoom implements Room {
  readonly world: World;
  readonly commands: Commands<GameEdits>;

  private native: NativeRoom | null;
  private readonly hooks: HookCaller;
  private readonly run = runOn({ run: (line) => this.living().run(line) });
  private readonly links = new Map<number, Link>();
  private readonly backlogs = new Map<number, number>();
  private clock: ReturnType<typeof setInterval> | undefined;

  constructor(core: Core, options: RoomOptions) {
    const { game = "", script = "", held = false, hooks = {}, verbs, timers, onEvent, onLog = console.error } = options;
    const lua = luaFor(core, deferred(onLog));
    this.hooks = new HookCaller({ hooks, verbs, timers, lua }, this.run, (rule) => this.living().defer(rule));
    this.world = this.hooks.world;
    this.commands = this.commandsWith({});
    const tell = onEvent && deferred((line: string) => onEvent(parsed(line)));
    this.native = guarded(core, new core.Room(this.hooks.forCore, tell));
    this.check("game", this.native.open(game, held, options.history ?? false));
    if (options.lua !== undefined) {
      this.check("Lua script", this.native.setScript(options.lua));
    } else if (this.native.scriptPath() !== "") {
      this.check("game", `it names the script ${this.native.scriptPath()}, so give its text as the option lua`);
    }
    this.check("script", this.native.play(script));
  }

  as(player: string): Commands {
    return this.commandsWith({ as: nameIn(player) });
  }

  for(player: string): Commands<GameEdits> {
    return this.commandsWith({ for: nameIn(player) });
  }

  setScenery(key: number, solids: Solid[]): void {
    setScenery(this.idle(), key, solids);
  }

  connect(player: string, link: Link): Connection {
    const id: number = this.idle().connect(nameIn(player), {
      send: deferred((message) => link.send(message)),
      close: deferred(() => this.close(id)),
      backlog: () => this.backlogs.get(id) ?? 0,
    });
    if (id === 0) {
      throw new RangeError(`No player can be called "${player}"`);
    }
    this.links.set(id, link);
    this.clock ??= setInterval(() => this.tick(), tickMilliseconds);
    return {
      receive: (message) => this.receive(id, message),
      // A hook gets here by disposing of a client.
      disconnect: () => (this.hooks.isRunning ? queueMicrotask(() => this.forget(id)) : this.forget(id)),
    };
  }

  step(ticks: number): void {
    if (!Number.isInteger(ticks) || ticks < 0 || ticks > maxStep) {
      throw new RangeError(`The ticks must be a whole number from 0 to ${maxStep}`);
    }
    this.idle().step(ticks);
  }

  history(query: object = {}): Outcome<HistoryPage> {
    this.hooks.checkIdle();
    return this.run("history", query);
  }

  rollback(request: object): Outcome<RollbackReport> {
    this.hooks.checkIdle();
    return this.run("rollback", request);
  }

  save(): string {
    return this.idle().save();
  }

  dispose(): void {
    this.hooks.checkIdle();
    for (const id of this.links.keys()) {
      this.close(id);
    }
    this.native?.delete();
    this.native = null;
  }

  private commandsWith(asker: object): Commands<GameEdits> {
    const perform = (operation: string, fields?: object): unknown => {
      this.hooks.checkIdle();
      return this.run(operation, askedBy(asker, fields));
    };
    return commandsOf(perform, perform);
  }

  private check(subject: string, mistakes: string): void {
    if (mistakes !== "") {
      this.dispose();
      throw new SyntaxError(`The ${subject} has mistakes:\n${mistakes}`);
    }
  }

  private receive(id: number, message: Uint8Array | ArrayBuffer): void {
    this.measureBacklog(id);
    if (this.links.has(id)) {
      this.idle().receive(id, bytesOf(message));
    }
  }

  private tick(): void {
    for (const id of [...this.links.keys()]) {
      this.measureBacklog(id);
    }
    this.native?.tick(performance.now() / 1000);
  }

  /** Ahead of the core's call, since `bufferedAmount` may be a getter that does anything. */
  private measureBacklog(id: number): void {
    try {
      const bytes = Number(this.links.get(id)?.bufferedAmount) || 0;
      if (this.links.has(id)) {
        this.backlogs.set(id, Math.min(Math.max(bytes, 0), maxBacklog));
      }
    } catch (error) {
      this.close(id);
      console.error(error);
    }
  }

  private close(id: number): void {
    const link = this.links.get(id);
    this.forget(id);
    queueMicrotask(() => link?.close?.());
  }

  private forget(id: number): void {
    if (this.links.has(id)) {
      this.idle().disconnect(id);
      this.links.delete(id);
      this.backlogs.delete(id);
    }
    if (this.links.size === 0) {
      clearInterval(this.clock);
      this.clock = undefined;
    }
  }

  private living(): NativeRoom {
    if (this.native === null) {
      throw new Error("The room has been disposed of");
    }
    return this.native;
  }

  private idle(): NativeRoom {
    this.hooks.checkIdle();
    return this.living();
  }
}

/** Makes a room. Rejects with a SyntaxError that lists the mistakes, if the game or the script has any. */
export async function createRoom(options: RoomOptions = {}): Promise<Room> {
  checkOptions(options, {
    game: "string",
    script: "string",
    held: "boolean",
    history: "boolean",
    hooks: "object",
    verbs: "object",
    timers: "object",
    lua: "string",
    onEvent: "function",
    onLog: "function",
  });
  const [core] = await Promise.all([loadCore(), options.lua === undefined || loadLua()]);
  return new CoreRoom(core, options);
}
