// What a client does for the player at the controls. A call that edits answers with its refusal, or with null once the
// edit shows and is on its way to the room.
import type { Door, Role } from "./game.ts";
import type {
  Axis,
  Control,
  DrawnObject,
  Keys,
  Parcel,
  PieceOptions,
  Properties,
  Refusal,
  Settings,
  Tool,
  Vector,
} from "./values.ts";

/** The camera, the pointer and the keys. */
export interface Input {
  /** `worldToClip` is projection times view, column by column, with depth from -1 to 1. */
  setView(worldToClip: ArrayLike<number>, width: number, height: number): void;
  /** While the cursor is captured, give where it would have gone. */
  movePointer(x: number, y: number, isTouch?: boolean): void;
  /** The pointer has left the viewport. */
  losePointer(): void;
  /** While it is, the aim is from the middle of the viewport. */
  setCursorCaptured(captured: boolean): void;
  /** A key, a mouse button or "Touch". With `extend`, as when shift is held, a selection is added to. */
  press(key: string, extend?: boolean): Refusal | null;
  /** As `press`, for a key whose `release` will follow, and again each time that it repeats. A nudge is then one edit. */
  keyDown(key: string, extend?: boolean): Refusal | null;
  release(key: string): Refusal | null;
  /** The button that is down is the second click of a double click, which must not buy or destroy a second thing. */
  markDoubleClick(): void;
  /** Whether a finger that comes down there works the tool. Otherwise its dragging is the camera's. */
  capturesTouchAt(x: number, y: number): boolean;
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
}

/** What is in the player's hand. */
export interface Tools {
  setTool(tool: Tool): void;
  changeSettings(changes: Partial<Settings>): Refusal | null;
  changePieceOptions(changes: Partial<PieceOptions>): void;
  /** Takes a piece of the palette in hand. An empty variant is none. */
  holdNew(piece: string, variant?: string): void;
  /** Takes a stored piece in hand. Once it is down, the next like it follows. */
  holdStored(id: number): void;
  /** Of the piece in hand. */
  setVariant(variant: string): void;
  setCut(height: number | null): void;
  /** For a ghost or a drag that `state().isJudged` says is too large to judge at every step. */
  judgePreview(): void;
}

/** What is done to the selection. */
export interface Editing {
  selectAll(): void;
  selectedIds(): number[];
  deleteSelection(): Refusal | null;
  /** What the Delete key does: it lets go of what a tool has in hand, or else deletes the selection. */
  deleteOrCancel(): Refusal | null;
  /** Makes the edit that `state().unconfirmed` is about, or drops it. */
  confirm(isWanted: boolean): Refusal | null;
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
  /** Adds a row of copies along an axis of the world, or with the setting `localAxes` of the selection. */
  repeat(direction: Vector, count: number, gap: number): Refusal | null;
  /** Of the selection. */
  saveBlueprint(name: string): Refusal | null;
  removeBlueprint(name: string): Refusal | null;
  /** One that is not loaded is fetched, and held once it has arrived. */
  holdBlueprint(name: string): Refusal | null;
  /** These two show once the room has answered. */
  undo(): Promise<Refusal | null>;
  redo(): Promise<Refusal | null>;
  /** These show as a ghost what `repeat` or `setProperties` would do, until the next press, edit or `dropSuggestion`. */
  suggestRepeat(direction: Vector, count: number, gap: number): void;
  suggestProperties(changes: Partial<Properties>): void;
  dropSuggestion(): void;
}

/** The player's character. */
export interface Walking {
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
}

/** What `trowel serve` answers at its routes `import` and `export`. */
export interface Parcels {
  /** The largest file that a server will read. */
  maxFileBytes(): number;
  /** Null if the bytes are no parcel. */
  describeParcel(parcel: Uint8Array): Parcel | null;
  /** Takes its objects in hand, as a ghost. */
  holdParcel(parcel: Uint8Array): Refusal | null;
  /** Places them at their own coordinates, and selects them. */
  placeParcel(parcel: Uint8Array): Promise<Refusal | null>;
  drawParcel(parcel: Uint8Array): DrawnObject[];
}

/** Each takes the id of a player in `holdings().players`. */
export interface People {
  setGuest(area: number, player: number, admitted: boolean): Refusal | null;
  /** Lets a player edit this player's protected parts, or no longer. */
  setTrust(player: number, trusted: boolean): Refusal | null;
  /** These two are for the world's owners. A role lets a removed player back in. */
  setRole(player: number, role: Role): Refusal | null;
  removePlayer(player: number): Refusal | null;
}
