// What the WebAssembly core gives and takes. Lengths are in the game's unit, with +y up. Pixels are measured right and
// down from the viewport's top left corner.

export type Vector = [x: number, y: number, z: number];
export type Shape = "block" | "ball" | "cylinder" | "wedge" | "corner_wedge" | "truss";
export type Tool = "select" | "build";

export interface Bounds {
  low: Vector;
  high: Vector;
}

export interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Refusal {
  /** For programs, such as "out-of-bounds". */
  reason: string;
  /** For players. */
  line: string;
  /** The cause; may be empty. */
  detail: string;
}

/** The room's last word on a request. If it is no refusal, the edit is on disk. */
export interface Answer {
  refusal: Refusal | null;
  /** The request made `count` objects, whose ids run on from `firstId`. */
  firstId: number;
  count: number;
  /** What was approximated or left out of a dropped file. */
  warnings: string[];
}

export interface Settings {
  shape: Shape;
  /** 0xrrggbb. */
  color: number;
  /** 0 turns snapping off. */
  buildIncrement: number;
  dragIncrement: number;
}

/** Copies of one shape's model, which fills the cube from -0.5 to 0.5. */
export interface Instances {
  shape: Shape;
  /** What the transforms are measured from, so that single precision is enough anywhere in the world. */
  origin: Vector;
  /** Laid out as `instanceLayout` says. */
  instances: Float32Array;
}

export interface Ghost extends Instances {
  /** Why it could not be placed here. */
  refusal: Refusal | null;
}

/** Parts of one shape in one region, to be drawn in one call. One without instances is gone. */
export interface Batch extends Instances {
  id: number;
  translucent: boolean;
  /** Selected parts are batched apart, so that a drag moves them with one transform. */
  selected: boolean;
  /** Measured from `origin`; null once the batch is gone. */
  bounds: Bounds | null;
}

export interface State {
  /** Whether the room's world has arrived over the present connection. */
  live: boolean;
  /** Why room and page could not go on with each other; empty unless that has happened. */
  farewell: string;
  /** How many requests are not yet saved or refused. */
  unanswered: number;
  gameName: string;
  groundHeight: number;
  partCount: number;
  tool: Tool;
  settings: Settings;
  selectedCount: number;
  /** Whether a click would select something. */
  hovering: boolean;
  ghost: Ghost | null;
  /** During a drag, how far from where it stands the selection is to be drawn. */
  dragOffset: Vector | null;
  /** The selection rectangle being drawn, in pixels. */
  rectangle: Rectangle | null;
}

/** What a client tells its owner. No call may change the client before it returns. */
export interface Host {
  /** A message for the room, to arrive whole and in order. */
  send(message: Uint8Array<ArrayBuffer>): void;
  answered(sequence: number, answer: Answer): void;
}

/** One player's replica of a room, and the tools that edit it. */
export interface Client {
  /** To be called when a connection opens. */
  connect(): void;
  /** To be called when it is lost. Unanswered edits are taken back. */
  disconnect(): void;
  receive(message: Uint8Array): void;

  /** `worldToClip` is projection times view, column by column, with depth from -1 to 1. */
  setView(worldToClip: ArrayLike<number>, width: number, height: number): void;
  setTool(tool: Tool): void;
  changeSettings(changes: Partial<Settings>): Refusal | null;

  movePointer(x: number, y: number): void;
  /** The pointer has left the viewport. */
  losePointer(): void;
  /** With `extend`, as when shift is held, the selection is added to instead of replaced. */
  press(extend: boolean): void;
  /** Ends a click, a rectangle or a drag. */
  release(): Refusal | null;
  /** Abandons a drag or a rectangle. */
  cancel(): void;
  /** Steps back once: out of a gesture, else out of the build tool, else out of the selection. */
  backOut(): void;

  selectAll(): void;
  /** Selects what an answer says was made. */
  selectCreated(firstId: number, count: number): void;
  deleteSelection(): Refusal | null;
  /** Has the room place a file's parts on free ground, at or behind a pixel. Gives the request's sequence number. */
  dropFile(file: Uint8Array, x: number, y: number): number | Refusal;

  /** The point of the world that shows at a pixel. */
  pointAt(x: number, y: number): Vector | null;
  selectionBounds(): Bounds | null;
  state(): State;
  /** The batches that differ from when this was last called. */
  takeBatches(): Batch[];
}

export interface Core {
  Client: new (host: Host) => Client;
  /** In the order of the numbers that instances give them. */
  materialNames(): string[];
  /** The largest file that a room will read. */
  maxFileBytes: number;
}
