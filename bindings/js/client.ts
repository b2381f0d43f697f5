import type { Area, Blueprint, Company, Door, Game, Holdings, Role, Stir } from "./game.ts";
import type {
  Answer,
  Axis,
  Batch,
  Bounds,
  Control,
  Drawing,
  DrawnObject,
  Handle,
  Keys,
  KeyTurn,
  Motion,
  Parcel,
  PieceOptions,
  PieceToolState,
  Price,
  Properties,
  Rectangle,
  Refusal,
  Selection,
  Settings,
  Tool,
  Vector,
} from "./values.ts";

/** What a click would put down, pick up or remove, or what is being dragged. */
export interface Ghost {
  /** Of a run, only its last piece's. */
  bounds: Bounds;
  /** How far its drawing is to be moved. */
  offset: Vector;
  /** Whether it is drawn in place of the selection, as while that is resized. */
  replacesSelection: boolean;
  count: number;
  /** Of all that is new. */
  price: Price;
  /** The land that it would claim. */
  claim: Area | null;
  /** Whether removing it would give up the land that it claims. */
  endsClaim: boolean;
  /** Why that cannot be done. */
  refusal: Refusal | null;
}

export interface GhostDrawing {
  drawing: Drawing;
  /** Null if it keeps its own. */
  color: number | null;
}

export interface State {
  /** Whether it is connected and in step with the room, so that it takes edits. */
  live: boolean;
  /** Whether all that was near has arrived, once. */
  isLoaded: boolean;
  /** Why room and page cannot go on with each other, so that connecting again is of no use; otherwise empty. */
  farewell: string;
  /** How many requests are not yet saved or refused. */
  unanswered: number;
  /** How many steps can be undone, and redone. */
  undoCount: number;
  redoCount: number;
  /** Of the whole world, near or far. Pieces in storage do not count. */
  partCount: number;
  pieceCount: number;
  tool: Tool;
  /** Whether the tool is "select", with or without handles. */
  isSelecting: boolean;
  /** Whether the tool is one of the grid tool's modes. */
  isOnGrid: boolean;
  pieceOptions: PieceOptions;
  pieceTool: PieceToolState;
  selectedCount: number;
  copiedCount: number;
  /** What the pointer is on. */
  hovered: number;
  ghost: Ghost | null;
  /** False while the ghost is too large to judge at every step. Call `judgePreview` once the pointer rests. */
  isJudged: boolean;
  /** During a drag, from where the selection stands to where it is to be drawn. */
  motion: Motion | null;
  handles: Handle[];
  /** By how much a handle is being pulled: a length, or degrees. */
  pulled: number | null;
  lastTurn: KeyTurn;
  /** The height above which what is built is hidden. */
  cut: number | null;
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
  /** To be called when it is lost. Unanswered edits go on showing, and are sent again with the next connection. */
  disconnect(): void;
  receive(message: Uint8Array): void;
  /** Has the room send what is near a point, and shows others what this player is doing. Call it 10 to 20 times a second. */
  attend(focus: Vector, wantsPaths: boolean): void;

  /** Asks for a character with its feet there, or for none. A game with a reach allows neither. */
  appear(feet: Vector | null): void;
  /** Asks for one at the spawn. */
  respawn(): void;
  /**
   * To be called each frame, before anything is taken. It walks the character along the level part of `way`, at its
   * length's share of full speed, and moves on all that is moving. True if another frame is due.
   */
  advance(seconds: number, way: Vector, jumps: boolean): boolean;
  /** The character's, as they are to be drawn. */
  feet(): Vector | null;
  /** The one that the control "use" would open or shut. */
  doorAtHand(): Door | null;
  /** What share of `offset` a camera can go from a point, and keep `margin` clear of everything. */
  roomForCamera(from: Vector, offset: Vector, margin: number): number;

  /** `worldToClip` is projection times view, column by column, with depth from -1 to 1. */
  setView(worldToClip: ArrayLike<number>, width: number, height: number): void;
  /** While the cursor is captured, give where it would have gone. */
  movePointer(x: number, y: number, isTouch: boolean): void;
  /** The pointer has left the viewport. */
  losePointer(): void;
  /** While it is, the aim is from the middle of the viewport. */
  setCursorCaptured(captured: boolean): void;
  /** A key, a mouse button or "Touch". With `extend`, as when shift is held, a selection is added to. */
  press(key: string, extend: boolean): Refusal | null;
  release(key: string): Refusal | null;
  /** As a button on the screen does. Those that are the front end's, such as flying, do nothing. */
  work(control: Control): Refusal | null;
  /** Abandons a press, a drag or a rectangle. */
  cancel(): void;
  /** Steps back once: out of a gesture, else a held piece, else the tool, else the selection. */
  backOut(): void;

  keys(): Keys;
  controlOf(key: string): Control | null;
  /** Binds all or none, and then gives the clash. Each connection starts from the game's keys. */
  bindKeys(changes: Partial<Keys>): string | null;

  setTool(tool: Tool): void;
  changeSettings(changes: Partial<Settings>): Refusal | null;
  changePieceOptions(changes: Partial<PieceOptions>): void;
  /** Takes a piece of the palette in hand. An empty variant is none. */
  holdNew(piece: string, variant: string): void;
  /** Takes a stored piece in hand. Once it is down, the next like it follows. */
  holdStored(id: number): void;
  /** Of the piece in hand. */
  setVariant(variant: string): void;
  setCut(height: number | null): void;
  judgePreview(): void;

  selectAll(): void;
  selectedIds(): number[];
  deleteSelection(): Refusal | null;
  setProperties(changes: Partial<Properties>): Refusal | null;
  /** Moves, turns or resizes the selection, as the tool's handle on that axis would. */
  adjust(axis: Axis, amount: number): Refusal | null;
  /** Moves the selection as one, by the middle of its bounds. */
  centerOn(axis: Axis, coordinate: number): Refusal | null;
  /** Scales it as one, until its bounds are this long. */
  scaleTo(axis: Axis, length: number): Refusal | null;
  /** Across an axis of the world: the paste in hand, or else the selection. */
  mirror(axis: Axis): Refusal | null;
  group(): Refusal | null;
  ungroup(): Refusal | null;
  copy(): Refusal | null;
  cut(): Refusal | null;
  /** Takes what was copied in hand, as a ghost. */
  paste(): Refusal | null;
  /** Puts a copy beside the selection, or with handles in its place; or if it is refused or has a price, in hand. */
  duplicate(): Refusal | null;
  /** Adds a row of copies along an axis of the world. */
  repeat(direction: Vector, count: number, gap: number): Refusal | null;
  /** Of the selection. */
  saveBlueprint(name: string): Refusal | null;
  removeBlueprint(name: string): Refusal | null;
  holdBlueprint(name: string): Refusal | null;
  /** Each gives its request's sequence number. It shows once the room has answered. */
  undo(): number | Refusal;
  redo(): number | Refusal;
  /** These show as a ghost what `repeat` or `setProperties` would do, until the next press, edit or `dropSuggestion`. */
  suggestRepeat(direction: Vector, count: number, gap: number): void;
  suggestProperties(changes: Partial<Properties>): void;
  dropSuggestion(): void;

  /** Null if the bytes are no parcel. */
  describeParcel(parcel: Uint8Array): Parcel | null;
  /** Takes its objects in hand, as a ghost. */
  holdParcel(parcel: Uint8Array): Refusal | null;
  /** Places them at their own coordinates, and selects them. Gives the request's sequence number. */
  placeParcel(parcel: Uint8Array): number | Refusal;
  drawParcel(parcel: Uint8Array): DrawnObject[];

  setGuest(area: number, player: number, admitted: boolean): Refusal | null;
  /** Lets a player edit this player's protected parts, or no longer. */
  setTrust(player: number, trusted: boolean): Refusal | null;
  /** These two are for the world's owners. A role lets a removed player back in. */
  setRole(player: number, role: Role): Refusal | null;
  removePlayer(player: number): Refusal | null;

  state(): State;
  /** The point of the world that shows at a pixel. */
  pointAt(x: number, y: number): Vector | null;
  groundHeightAt(x: number, z: number): number | null;
  selectionBounds(): Bounds | null;
  /** A place where something is built. Until `attend` is called, the client holds what is near it. */
  home(): Vector;
  /** A piece at rest, for a picture of it. */
  drawPiece(piece: string, variant: string): Drawing;
  drawBlueprint(name: string): Drawing;
  /** The part that the settings describe, at the origin. */
  drawSample(): Drawing;

  /** The batches that differ from when this was last called. */
  takeBatches(): Batch[];
  /** This and the rest give null unless there is news since they were last called. */
  takeGame(): Game | null;
  takeGhost(): GhostDrawing | null;
  takeAreas(): Area[] | null;
  takeHoldings(): Holdings | null;
  takeCompany(): Company | null;
  takeStir(): Stir | null;
  /** The navmesh near the focus, nine numbers to a triangle. */
  takePaths(): Float64Array | null;
  takeSettings(): Settings | null;
  takeSelection(): Selection | null;
  takeBlueprints(): Blueprint[] | null;
}

export interface Core {
  /** Draw `page` at random from 1 to 2^52. By it the room knows a request that it has had before. */
  Client: new (
    host: Host,
    page: number,
  ) => Client;
  /** In the order of the numbers that instances give them. */
  materialNames(): string[];
  /** The largest file that a room will read. */
  maxFileBytes: number;
}
