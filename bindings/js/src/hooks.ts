import type { Role } from "./game.ts";
import type { Holder, Trait, WorldObject } from "./objects.ts";
import { orThrow, parsed, type Run } from "./script.ts";
import type { Bounds, Reason } from "./values.ts";
import { type World, worldOf } from "./world.ts";

/** What a command does to one object, at the place that it leaves or arrives at. */
export interface Edit {
  /** The world as the hook sees it. Query it only during the hook. */
  world: World;
  /** The player who asks, or for whom the game acts. Null if the game acts for nobody. */
  player: string | null;
  role: Role;
  /** To "retrieve" is to take out of storage, and to "alter" is to give a new look, name or group. */
  action: "place" | "retrieve" | "move" | "alter" | "store" | "demolish" | "use";
  id: number;
  /** The object as it stands, or would stand, at this end of the edit. */
  object: WorldObject;
  bounds: Bounds;
  /** The ids of the areas that the object reaches into. */
  areas: number[];
  /** Whether some of the object is outside every area. */
  reachesOutside: boolean;
  /** Whether the object arrives at this end of the edit, or else leaves it. */
  isArriving: boolean;
  /** Whether the command is an undo or a redo, which reverses its own payments. */
  isReversal: boolean;
  /** This edit's place among the command's edits. */
  index: number;
  count: number;
}

/** Lets a hook write traits. What it writes is taken back if the command is refused. */
export interface Traits {
  set(name: string, value: Trait, holder?: Holder): void;
  /** Adds to a trait that is a number. One that is missing counts as 0. */
  add(name: string, amount: number, holder?: Holder): void;
}

export interface Objection {
  reason: Reason;
  /** A line of the game's own, of up to 64 characters. */
  detail?: string;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a hook that never objects has no return statement.
type Ruling = Objection | null | undefined | void;

/**
 * A game's own rules. Each hook runs before the game file's rules, and returns an objection, or nothing to leave the
 * edit to those rules. A hook that throws refuses. Give the room and its clients the same hooks: `checkAccess` and
 * `checkPlace` run in both. A client has only nearby objects, and no other player's traits, so keep what the checks
 * need to know of other players in the world's traits.
 */
export interface Hooks {
  /** Called for a player's own commands, at both ends of a move. "allow" overrules the areas and the roles. */
  checkAccess?(edit: Edit): Ruling | "allow";
  /** Called for whatever will stand, once every other check has passed. */
  checkPlace?(edit: Edit): Ruling;
  /** Called only in the room, just after the object has been put down. Take payment here. */
  onPlace?(edit: Edit, traits: Traits): Ruling;
  /** Called only in the room, just before the object is stored or demolished. */
  onRemove?(edit: Edit, traits: Traits): Ruling;
}

/** In the core's order. */
const names = ["checkAccess", "checkPlace", "onPlace", "onRemove"] as const;

export type CoreHook = (edit: string) => null | true | Required<Objection>;

/** Stands between the core and a game's hooks, which run in the middle of one of the core's calls. */
export class HookCaller {
  readonly world: World;
  readonly forCore: (CoreHook | undefined)[];
  private readonly traits: Traits;
  private isInHook = false;

  constructor(
    private readonly hooks: Hooks,
    run: Run,
  ) {
    const stranger = Object.entries(hooks).find(([name, value]) => value instanceof Function && !isHookName(name));
    if (stranger !== undefined) {
      throw new TypeError(`No hook is called ${stranger[0]}. They are ${names.join(", ")}`);
    }
    this.world = worldOf(run);
    this.forCore = names.map((name) => hooks[name] && ((edit) => this.call(name, edit)));
    this.traits = {
      set: (name, value, holder) => void orThrow(run("setTrait", { ...holder, name, value })),
      add: (name, value, holder) => void orThrow(run("addTrait", { ...holder, name, value })),
    };
  }

  get isRunning(): boolean {
    return this.isInHook;
  }

  /** To be called before anything that would change the room or the client. */
  checkIdle(): void {
    if (this.isInHook) {
      throw new Error("A hook may use only the world and the traits that it is given");
    }
  }

  /** Nothing may be thrown through the core. */
  private call(name: (typeof names)[number], line: string): ReturnType<CoreHook> {
    this.isInHook = true;
    try {
      return rulingFrom(this.hooks[name]?.({ ...parsed<Edit>(line), world: this.world }, this.traits), name);
    } catch (error) {
      return { reason: "invalid", detail: `A rule failed: ${report(error) ?? name}` };
    } finally {
      this.isInHook = false;
    }
  }
}

/** Logs what a hook threw, and gives its message if it has one. Either may run game code that throws again. */
function report(error: unknown): string | null {
  try {
    console.error(error);
    return error instanceof Error ? String(error.message) : null;
  } catch {
    return null;
  }
}

function isHookName(name: string): boolean {
  return (names as readonly string[]).includes(name);
}

function rulingFrom(given: Ruling | "allow", name: string): ReturnType<CoreHook> {
  if (given === undefined || given === null) {
    return null;
  }
  if (given === "allow" && name === "checkAccess") {
    return true;
  }
  if (given instanceof Promise) {
    throw new TypeError(`${name} must not be async`);
  }
  const { reason, detail } = given as Objection;
  if (typeof given !== "object" || typeof reason !== "string") {
    throw new TypeError(`${name} must return { reason } or nothing`);
  }
  return { reason, detail: String(detail ?? "") };
}
