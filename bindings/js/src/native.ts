// The classes of bindings/wasm, which the package keeps to itself. None of the functions that they are given may throw.
import type { ModuleStack } from "./guarded.ts";
import type { CoreRule, CoreRules } from "./hooks.ts";
import type { Solid } from "./objects.ts";
import { lineOf } from "./script.ts";
import type { News } from "./showing.ts";
import type { Input, Tools } from "./tools.ts";
import type { Answer, Explanation, Properties, Refusal } from "./values.ts";
import instantiate from "./wasm/trowel.js";

export type Message = Uint8Array<ArrayBuffer>;

/** A method that gives a text for a fault gives an empty one for none. */
interface Native {
  run(line: string): string;
  setScenery(key: number, solids: string[]): string;
  delete(): void;
}

export interface NativeRoom extends Native {
  open(game: string, isHeld: boolean, keepsHistory: boolean): string;
  setScript(source: string): string;
  /** Empty if the game has no script. */
  scriptPath(): string;
  /** False unless a rule that can edit is running. */
  defer(rule: CoreRule): boolean;
  step(ticks: number): void;
  play(script: string): string;
  save(): string;
  /** Returns the connection's id, or 0 if no player can have that name. */
  connect(player: string, link: { send(message: Message): void; close(): void; backlog(): number }): number;
  receive(connection: number, message: Uint8Array): void;
  disconnect(connection: number): void;
  tick(seconds: number): void;
}

/** Each gives null unless there is news since it was last called. */
type Takers = { [Name in keyof News as `take${Capitalize<Name>}`]: () => ReturnType<News[Name]> | null };

/** The core's client, which also has the `plainMethods`. A number that a method returns is its request's sequence. */
export interface NativeClient
  extends Native,
    Takers,
    Pick<Input, "setView" | "press" | "keyDown" | "movePointer">,
    Pick<Tools, "setTool" | "holdNew"> {
  connect(): void;
  disconnect(): void;
  receive(message: Uint8Array): void;
  attend(focus: number[], wantsPaths: boolean): void;
  changeSettings(changes: Partial<Properties>): Refusal | null;
  explain(reason: string, detail: string): Explanation;
  hasScript(): boolean;
  lastSequence(): number;
  lastGroup(): number;
  group(name: string, nest: boolean): Refusal | null;
  undo(): number | Refusal;
  redo(): number | Refusal;
  placeParcel(parcel: Uint8Array): number | Refusal;
}

export interface NativeHost {
  confirmsClaimLoss: boolean;
  tapsToAim: boolean;
  send(message: Message): void;
  answered(sequence: number, answer: Answer): void;
  told(text: string): void;
  changed: ((ids: number[]) => void) | undefined;
}

/** The WebAssembly module. Wrap each room and client that it makes in `guarded`. */
export interface Core extends ModuleStack {
  Room: new (rules: CoreRules, onEvent: ((event: string) => void) | undefined) => NativeRoom;
  /** `page` is the client's id, from 1 to 2^52. The room uses it to recognize a request that is sent again. */
  Client: new (
    host: NativeHost,
    rules: CoreRules,
    page: number,
  ) => NativeClient;
  answerLua(host: number, query: Uint8Array): Uint8Array;
  materialNames(): string[];
  maxFileBytes: number;
}

let loading: Promise<Core> | null = null;

/** Node cannot fetch a file. It is asked for its module by a call, which no bundler will follow. */
function readBinary(): Uint8Array | undefined {
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  return files?.readFileSync(new URL("./wasm/trowel.wasm", import.meta.url));
}

/** Loads the module once for all rooms and clients. After a failure, the next call tries again. */
export function loadCore(): Promise<Core> {
  loading ??= instantiate({ wasmBinary: readBinary() }).catch((error: unknown) => {
    loading = null;
    throw error;
  }) as Promise<Core>;
  return loading;
}

/** Has a callback wait until the core has returned, so that it may do anything. Such calls keep their order. */
export function deferred<Given extends unknown[]>(callback: (...given: Given) => void): (...given: Given) => void {
  return (...given) => queueMicrotask(() => callback(...given));
}

export function setScenery(native: Native, key: number, solids: Solid[]): void {
  const isKey = Number.isSafeInteger(key) && key >= 0;
  const fault = isKey ? native.setScenery(key, solids.map(lineOf)) : "the key must be a whole number from 0";
  if (fault !== "") {
    throw new RangeError(`setScenery: ${fault}`);
  }
}

/** A message as bytes, from either form that a WebSocket gives. */
export function bytesOf(message: Uint8Array | ArrayBuffer): Uint8Array {
  if (message instanceof Uint8Array) {
    return message;
  }
  if (message instanceof ArrayBuffer) {
    return new Uint8Array(message);
  }
  throw new TypeError('A message must be bytes. For a WebSocket, set binaryType to "arraybuffer"');
}
