// What a client does for the player at the controls. A call that edits answers with its refusal, or with null once the
// edit shows and is on its way to the room.
import type { Door, Prompt, Role } from "./game.ts";
import type {
  Alignment,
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
  /** Moves the pointer. While the cursor is captured, give where it would have gone. */
  movePointer(x: number, y: number, isTouch?: boolean): void;
  /** The pointer has left the viewport. */
  losePointer(): void;
  /** While the cursor is captured, the aim is from the middle of the viewport. */
  setCursorCaptured(captured: boolean): void;
  /** Presses a key, a mouse button or "Touch". With `extend`, as when shift is held, a click adds to the selection. */
  press(key: string, extend?: boolean): Refusal | null;
  /**
   * Use in place of `press` for a key whose `release` will follow, and again on each repeat. A repeated nudge is then
   * one edit.
   */
  keyDown(key: string, extend?: boolean): Refusal | null;
  release(key: string): Refusal | null;
  /** The button that is down is the second click of a double click, which must not buy or destroy a second thing. */
  markDoubleClick(): void;
  /** Whether a finger that comes down at this pixel works the tool. Otherwise dragging it moves the camera. */
  capturesTouchAt(x: number, y: number): boolean;
  /** Triggers a control, as an on-screen button does. The front end's own controls, such as flying, do nothing. */
  work(control: Control): Refusal | null;
  /** Abandons a press, a drag or a rectangle. */
  cancel(): void;
  /** Steps back once: out of a gesture, else a held piece, else the tool, else the selection. */
  backOut(): void;

  keys(): Keys;
  controlOf(key: string): Control | null;
  /** Applies all the bindings, or applies none and describes the clash. Each connection starts from the game's keys. */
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
  /** Sets the variant of the piece in hand. */
  setVariant(variant: string): void;
  setCut(height: number | null): void;
  /** Judges a ghost or a drag that `state().isJudged` says is too large to judge at every step. */
  judgePreview(): void;
}

/** What is done to the selection. */
export interface Editing {
  selectAll(): void;
  selectedIds(): number[];
  deleteSelection(): Refusal | null;
  /** What the Delete key does: it lets go of what a tool has in hand, or else deletes the selection. */
  deleteOrCancel(): Refusal | null;
  /** Removes the one object that is aimed at, whatever the tool. A piece is stored if the remove tool would store it. */
  removeAimed(): Refusal | null;
  /** Makes the edit that `state().unconfirmed` is about, or drops it. */
  confirm(isWanted: boolean): Refusal | null;
  setProperties(changes: Partial<Properties>): Refusal | null;
  /** Moves, turns or resizes the selection, as the tool's handle on that axis would. */
  adjust(axis: Axis, amount: number): Refusal | null;
  /** Moves the selection as one, by the middle of its bounds. */
  centerOn(axis: Axis, coordinate: number): Refusal | null;
  /** Scales the selection as one, until its bounds are this long. */
  scaleTo(axis: Axis, length: number): Refusal | null;
  /** Mirrors the paste in hand, or else the selection, across an axis of the world. */
  mirror(axis: Axis): Refusal | null;
  /** With `nest`, the groups in the selection are kept within the new one. Otherwise they are merged. */
  group(options?: { name?: string; nest?: boolean }): Refusal | null;
  /** Ends the outermost groups in the selection, and keeps those within them. */
  ungroup(): Refusal | null;
  /** Names the group that the selection is all of. */
  renameSelectedGroup(name: string): Refusal | null;
  align(alignment: Alignment): Refusal | null;
  /** Gives the selected parts an empty sign, on the face that shows most and in a colour that stands out from theirs. */
  addSign(): Refusal | null;
  /** Sets the point that the selection turns, scales and mirrors about. Null goes back to its middle. */
  setPivot(point: Vector | null): void;
  /** Writes on the piece that `state().writing` is about, or with null leaves it as it was. */
  finishWriting(text: string | null): Refusal | null;
  copy(): Refusal | null;
  cut(): Refusal | null;
  /** Takes what was copied in hand, as a ghost. */
  paste(): Refusal | null;
  /**
   * Puts a copy beside the selection or, if there are handles, in the same place. A copy that is refused or has a price
   * is taken in hand instead.
   */
  duplicate(): Refusal | null;
  /** Adds a row of copies along an axis of the world or, with the setting `localAxes`, an axis of the selection. */
  repeat(direction: Vector, count: number, gap: number): Refusal | null;
  /** Saves the selection as a blueprint. */
  saveBlueprint(name: string): Refusal | null;
  removeBlueprint(name: string): Refusal | null;
  /** Takes a blueprint in hand. One that is not loaded is fetched, and held once it has arrived. */
  holdBlueprint(name: string): Refusal | null;
  /** Takes back the player's last edit. The result shows once the room has answered. */
  undo(): Promise<Refusal | null>;
  /** Makes again the edit that was last undone. The result shows once the room has answered. */
  redo(): Promise<Refusal | null>;
  /** Shows as a ghost what `repeat` would do, until the next press, edit or `dropSuggestion`. */
  suggestRepeat(direction: Vector, count: number, gap: number): void;
  /** Shows as a ghost what `setProperties` would do, until the next press, edit or `dropSuggestion`. */
  suggestProperties(changes: Partial<Properties>): void;
  /** Shows as a ghost what `align` would do, until the next press, edit or `dropSuggestion`. */
  suggestAlignment(alignment: Alignment): void;
  dropSuggestion(): void;
}

/** The player's character. */
export interface Walking {
  /** Asks for a character with its feet at this point, or for none. A game with a reach allows neither. */
  appear(feet: Vector | null): void;
  /** Asks for a character at the game's spawn. */
  respawn(): void;
  /**
   * To be called each frame, before the `take` methods. It walks the character along the horizontal part of `way`,
   * whose length is the share of full speed, and advances all that is moving. True if another frame is due.
   */
  advance(seconds: number, way: Vector, jumps: boolean): boolean;
  /** Where to draw the character's feet; null if there is no character. */
  feet(): Vector | null;
  /** The door that the control "use" would open or shut. */
  doorAtHand(): Door | null;
  /** What to show beside the piece at hand, or else beside the object that is pointed at. */
  prompt(): Prompt | null;
  /** The prompt for a piece with health that is under the pointer, while `prompt` is for another; otherwise null. */
  healthPrompt(): Prompt | null;
  /** What share of `offset` a camera can go from a point, and keep `margin` clear of everything. */
  roomForCamera(from: Vector, offset: Vector, margin: number): number;
}

/** Reads and places the parcels that `trowel serve` answers at its routes `import` and `export`. */
export interface Parcels {
  /** The largest file that a server will read. */
  maxFileBytes(): number;
  /** Summarizes a parcel; null if the bytes are not a parcel. */
  describeParcel(parcel: Uint8Array): Parcel | null;
  /** Takes a parcel's objects in hand, as a ghost. */
  holdParcel(parcel: Uint8Array): Refusal | null;
  /** Places a parcel's objects at their own coordinates, and selects them. */
  placeParcel(parcel: Uint8Array): Promise<Refusal | null>;
  drawParcel(parcel: Uint8Array): DrawnObject[];
}

/** Changes what other players may do. Each method takes the id of a player in `holdings().players`. */
export interface People {
  setGuest(area: number, player: number, admitted: boolean): Refusal | null;
  /** Grants or withdraws another player's right to edit this player's protected parts. */
  setTrust(player: number, trusted: boolean): Refusal | null;
  /** Changes a player's role, and lets them back in if they were removed. Only the world's owners may do this. */
  setRole(player: number, role: Role): Refusal | null;
  /** Shuts a player out, and leaves what they built. Only the world's owners may do this. */
  removePlayer(player: number): Refusal | null;
}
