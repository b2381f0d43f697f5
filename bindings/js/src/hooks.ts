import { askedBy, type Commands, commandsOf, type GameEdits, nameIn } from "./commands.ts";
import type { Role } from "./game.ts";
import type { CoreLua } from "./lua.ts";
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
  action:
    | "place"
    | "retrieve"
    | "move"
    | "alter"
    | "store"
    | "demolish"
    | "use"
    | "collapse"
    | "destroy"
    | "repair"
    | "upgrade";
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
  /** Whether the object is moved or stored only because of what it rests on. */
  isCarried: boolean;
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

/**
 * Lets a rule make further edits, as the game. Each is judged and written at once, and is taken back or undone with the
 * command that set the rule off. One that is refused leaves nothing behind, and the rule decides whether to refuse too.
 * Use it only during the rule.
 */
export interface Consequences extends Commands<GameEdits> {
  readonly world: World;
  /** The edits of a player, judged in full. */
  as(player: string): Commands;
  /** The game's edits, with a player who pays and is credited. */
  for(player: string): Commands<GameEdits>;
  /** Runs a rule once the present edit is complete, and what it removes has gone. */
  defer(rule: Rule): void;
}

/** A player's use of a verb. */
export interface VerbCall {
  player: string;
  /** The piece that offers the verb; null for a verb that no piece offers. */
  id: number | null;
  /** Whatever JSON the player sent, so trust none of it. */
  args: unknown;
}

export type Rule = (game: Consequences) => Ruling;
export type VerbRule = (call: VerbCall, game: Consequences) => Ruling;

/** A rule that runs whenever the game's clock reaches a multiple of these seconds. */
export interface Timer {
  seconds: number;
  run: Rule;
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
  onPlace?(edit: Edit, traits: Traits, game: Consequences): Ruling;
  /** Called only in the room, just before the object is stored or demolished. */
  onRemove?(edit: Edit, traits: Traits, game: Consequences): Ruling;
}

/** In the core's order. */
const names = ["checkAccess", "checkPlace", "onPlace", "onRemove"] as const;

type CoreRuling = null | true | Required<Objection>;
export type CoreRule = () => CoreRuling;

/** A game's rules, as the core calls them. */
export interface CoreRules {
  hooks: (((edit: string) => CoreRuling) | undefined)[];
  verbs: { name: string; run(player: string, id: number, args: string): CoreRuling }[];
  timers: { seconds: number; run: CoreRule }[];
  lua: CoreLua;
}

interface GameRules {
  hooks: Hooks;
  verbs?: Record<string, VerbRule>;
  timers?: Timer[];
  lua: CoreLua;
}

/** Stands between the core and a game's rules, which run in the middle of one of the core's calls. */
export class HookCaller {
  readonly world: World;
  readonly forCore: CoreRules;
  private readonly traits: Traits;
  private readonly game: Consequences;
  /** A rule's edits set off further rules. */
  private depth = 0;

  constructor(
    { hooks, verbs = {}, timers = [], lua }: GameRules,
    private readonly run: Run,
    defer: (rule: CoreRule) => boolean = () => false,
  ) {
    checkRules({ hooks, verbs, timers, lua });
    this.world = worldOf(run);
    this.traits = {
      set: (name, value, holder) => void orThrow(run("setTrait", { ...holder, name, value })),
      add: (name, value, holder) => void orThrow(run("addTrait", { ...holder, name, value })),
    };
    this.game = {
      ...this.consequencesWith({}),
      world: this.world,
      as: (player) => this.consequencesWith({ as: nameIn(player) }),
      for: (player) => this.consequencesWith({ for: nameIn(player) }),
      defer: (rule) => {
        if (!defer(this.ruleOf("A deferred rule", rule))) {
          throw new Error("Only a paying hook, a verb or a timer can defer");
        }
      },
    };
    this.forCore = {
      hooks: names.map((name) => hooks[name] && ((line) => this.callHook(hooks, name, line))),
      verbs: Object.entries(verbs).map(([name, verb]) => ({
        name,
        run: (player, id, args) =>
          this.call(name, () => verb({ player, id: id || null, args: JSON.parse(args || "{}") }, this.game)),
      })),
      timers: timers.map(({ seconds, run: rule }) => ({ seconds, run: this.ruleOf("A timer", rule) })),
      lua,
    };
  }

  get isRunning(): boolean {
    return this.depth > 0;
  }

  /** To be called before anything that would change the room or the client. */
  checkIdle(): void {
    if (this.isRunning) {
      throw new Error("A hook may use only the world and the traits that it is given");
    }
  }

  private consequencesWith(asker: object): Commands<GameEdits> {
    const perform = (operation: string, fields?: object): unknown => {
      if (!this.isRunning) {
        throw new Error("A rule's edits can be made only while it runs");
      }
      return this.run(operation, askedBy(asker, fields));
    };
    return commandsOf(perform, perform);
  }

  private ruleOf(name: string, rule: Rule): CoreRule {
    return () => this.call(name, () => rule(this.game));
  }

  private callHook(hooks: Hooks, name: (typeof names)[number], line: string): CoreRuling {
    return this.call(name, () => hooks[name]?.({ ...parsed<Edit>(line), world: this.world }, this.traits, this.game));
  }

  /** Nothing may be thrown through the core. */
  private call(name: string, rule: () => Ruling | "allow"): CoreRuling {
    ++this.depth;
    try {
      return rulingFrom(rule(), name);
    } catch (error) {
      return { reason: "invalid", detail: `A rule failed: ${report(error) ?? name}` };
    } finally {
      --this.depth;
    }
  }
}

function checkRules({ hooks, verbs, timers }: Required<GameRules>): void {
  const stranger = Object.entries(hooks).find(([name, value]) => value instanceof Function && !isHookName(name));
  if (stranger !== undefined) {
    throw new TypeError(`No hook is called ${stranger[0]}. They are ${names.join(", ")}`);
  }
  if (Object.values(verbs).some((verb) => typeof verb !== "function")) {
    throw new TypeError("Each of the verbs must be a function");
  }
  if (timers.some(({ seconds, run }) => !(Number.isFinite(seconds) && seconds > 0) || typeof run !== "function")) {
    throw new TypeError("A timer needs seconds above zero, and a function to run");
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

function rulingFrom(given: Ruling | "allow", name: string): CoreRuling {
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
