import { AwaitedAnswers, confirmed, disposedOf, withRealGroups } from "./answers.ts";
import { checkedNumbers, checkedTool, checkOptions } from "./checks.ts";
import type { Client, ClientOptions } from "./client.ts";
import { commandsOf } from "./commands.ts";
import type { Explorer } from "./explorer.ts";
import { guarded } from "./guarded.ts";
import { HookCaller } from "./hooks.ts";
import { isLuaLoaded, loadLua, luaFor } from "./lua.ts";
import { bytesOf, type Core, deferred, loadCore, type Message, type NativeClient, setScenery } from "./native.ts";
import { newsOf } from "./news.ts";
import { explorerMethods, plainMethods } from "./plain-methods.ts";
import type { Room } from "./room.ts";
import { type Outcome, renamed, runOn, snakeCase } from "./script.ts";
import type { News } from "./showing.ts";
import type { Refusal } from "./values.ts";

type PlainMethod = (typeof plainMethods)[number];
type PlainMethods = Record<PlainMethod | `explorer.${keyof Explorer}`, (...given: unknown[]) => unknown>;

function newPageId(): number {
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return 1 + (high >>> 13) * 2 ** 32 + low;
}

/** One connection. Whatever is on its way when that ends is dropped. */
interface Line {
  send(message: Message): void;
  hangUp?(): void;
  /** Called after messages have been received. */
  notice?(): void;
  /** The messages that wait while Lua loads. */
  held?: Uint8Array[];
  hasAskedForLua?: boolean;
}

/** Makes a `Client` of the core's, whose methods it has as they are except where it has its own. */
class ClientImpl {
  readonly client: Client;

  private native: NativeClient | null;
  private readonly hooks: HookCaller;
  private readonly run = runOn({ run: (line) => this.living().run(line) });
  private readonly answers = new AwaitedAnswers();
  private line: Line | null = null;
  private readonly awaitingMessage: (() => void)[] = [];

  constructor(
    private readonly core: Core,
    private readonly options: ClientOptions,
  ) {
    const { hooks = {}, confirmsClaimLoss = false, tapsToAim = false, onAnswer, onChange, onMessage } = options;
    this.hooks = new HookCaller({ hooks, lua: luaFor(core, deferred(options.onLog ?? console.error)) }, this.run);
    const native = new core.Client(
      {
        confirmsClaimLoss,
        tapsToAim,
        send: (message) => this.send(message),
        answered: deferred((sequence, answer) => {
          const isAwaited = this.answers.deliver(sequence, answer);
          onAnswer?.(answer, isAwaited);
        }),
        told: deferred((text) => onMessage?.(text)),
        changed: onChange && deferred((ids) => void (ids.length > 0 && this.native && onChange([...new Set(ids)]))),
      },
      this.hooks.forCore,
      newPageId(),
    );
    this.native = guarded(core, native);
    this.client = { ...this.coreMethods(), ...newsOf(() => this.idle()), ...this.ownMethods() };
  }

  private coreMethods(): Pick<Client, PlainMethod> {
    return Object.fromEntries(plainMethods.map((name) => this.forwarded(name, name)));
  }

  private forwarded(name: string, coreName: keyof PlainMethods): unknown[] {
    return [name, (...given: unknown[]) => (this.idle() as NativeClient & PlainMethods)[coreName](...given)];
  }

  private ownMethods(): Omit<Client, PlainMethod | keyof News> {
    return {
      world: this.hooks.world,
      explorer: Object.fromEntries(explorerMethods.map((name) => this.forwarded(name, `explorer.${name}`))),
      commands: commandsOf(
        (operation, fields) => this.submit(operation, fields),
        (operation, fields) => this.perform(operation, fields),
      ),
      join: (room, player) => this.join(room, player),
      connect: (send) => this.connect({ send }),
      receive: (message) => this.receive(message),
      disconnect: () => this.disconnect(),
      attend: (focus, wantsPaths = false) => this.idle().attend(checkedNumbers(focus, 3, "focus"), wantsPaths),
      setView: (matrix, width, height) => this.idle().setView(checkedNumbers(matrix, 16, "matrix"), width, height),
      movePointer: (x, y, isTouch = false) => this.idle().movePointer(x, y, isTouch),
      press: (key, extend = false) => this.idle().press(key, extend),
      keyDown: (key, extend = false) => this.idle().keyDown(key, extend),
      explain: ({ reason, detail }) => this.idle().explain(reason, detail),
      setTool: (tool) => this.idle().setTool(checkedTool(tool)),
      holdNew: (piece, variant = "") => this.idle().holdNew(piece, variant),
      setScenery: (key, solids) => setScenery(this.idle(), key, solids),
      changeSettings: (changes) => this.idle().changeSettings(renamed(changes, snakeCase)),
      group: ({ name = "", nest = false } = {}) => this.idle().group(name, nest),
      undo: () => this.verdictOn(this.idle().undo()),
      redo: () => this.verdictOn(this.idle().redo()),
      placeParcel: (parcel) => this.verdictOn(this.idle().placeParcel(parcel)),
      materialNames: () => this.core.materialNames(),
      maxFileBytes: () => this.core.maxFileBytes,
      dispose: () => this.dispose(),
    };
  }

  private perform(operation: string, fields?: object): Outcome {
    this.hooks.checkIdle();
    return this.run(operation, fields);
  }

  private async submit(operation: string, fields?: object): Promise<Outcome> {
    const before = this.idle().lastSequence();
    const firstGroup = this.idle().lastGroup() + 1;
    const predicted = this.perform(operation, fields);
    const sequence = this.idle().lastSequence();
    if (sequence !== before) {
      const answer = await this.answers.to(sequence);
      return confirmed(withRealGroups(predicted, (answer.firstGroup ?? firstGroup) - firstGroup), answer);
    }
    if (predicted.ok || predicted.refusal.reason !== "too-fast" || !this.isFetching(fields)) {
      return predicted;
    }
    await new Promise<void>((resolve) => this.awaitingMessage.push(resolve));
    return this.native === null ? { ok: false, refusal: disposedOf } : this.submit(operation, fields);
  }

  /** Whether a command names a blueprint whose objects are on their way. */
  private isFetching({ blueprint }: { blueprint?: string } = {}): boolean {
    return this.line !== null && this.client.blueprints().some(({ name, isLoaded }) => name === blueprint && !isLoaded);
  }

  private receive(message: Uint8Array | ArrayBuffer): void {
    const { line } = this;
    if (line?.held !== undefined) {
      line.held.push(new Uint8Array(bytesOf(message)));
      return;
    }
    this.idle().receive(bytesOf(message));
    this.wakeWaiters();
    if (line !== null && !line.hasAskedForLua && !isLuaLoaded() && this.idle().hasScript()) {
      void this.holdMessagesForLua(line);
    }
    line?.notice?.();
  }

  /** So the world does not count as loaded before its rules can be run. If Lua cannot be had, the room judges alone. */
  private async holdMessagesForLua(line: Line): Promise<void> {
    const held: Uint8Array[] = [];
    Object.assign(line, { held, hasAskedForLua: true });
    await loadLua().catch(console.error);
    line.held = undefined;
    for (const message of held) {
      if (this.line === line) {
        this.receive(message);
      }
    }
    this.options.onResume?.();
  }

  private wakeWaiters(): void {
    for (const wake of this.awaitingMessage.splice(0)) {
      wake();
    }
  }

  private async verdictOn(request: number | Refusal): Promise<Refusal | null> {
    return typeof request === "number" ? (await this.answers.to(request)).refusal : request;
  }

  private join(room: Room, player: string): Promise<void> {
    return new Promise((resolve, reject) => {
      const notice = (): void => {
        const { isLive, isLoaded } = this.client.state();
        if (isLive && isLoaded) {
          resolve();
        }
      };
      const connection = room.connect(player, {
        send: (message) => this.line === line && this.receive(message),
        close: () => this.line === line && this.disconnect(),
      });
      const hangUp = (): void => {
        connection.disconnect();
        reject(new Error("The connection ended before the world had come"));
      };
      const line: Line = { send: connection.receive, hangUp, notice };
      this.connect(line);
    });
  }

  private connect(line: Line): void {
    this.disconnect();
    this.line = line;
    this.idle().connect();
  }

  private send(message: Message): void {
    const { line } = this;
    queueMicrotask(() => line === this.line && line?.send(message));
  }

  private disconnect(): void {
    const { line } = this;
    if (line !== null) {
      this.idle().disconnect();
      this.line = null;
      line.hangUp?.();
      this.wakeWaiters();
    }
  }

  private dispose(): void {
    this.hooks.checkIdle();
    this.disconnect();
    this.native?.delete();
    this.native = null;
    // After any answers that have come and are yet to be delivered.
    queueMicrotask(() => this.answers.abandon());
  }

  private living(): NativeClient {
    if (this.native === null) {
      throw new Error("The client has been disposed of");
    }
    return this.native;
  }

  private idle(): NativeClient {
    this.hooks.checkIdle();
    return this.living();
  }
}

export async function createClient(options: ClientOptions = {}): Promise<Client> {
  checkOptions(options, {
    hooks: "object",
    onAnswer: "function",
    onChange: "function",
    onMessage: "function",
    onLog: "function",
    onResume: "function",
    confirmsClaimLoss: "boolean",
    tapsToAim: "boolean",
  });
  return new ClientImpl(await loadCore(), options).client;
}
