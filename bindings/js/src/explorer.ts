import type { Refusal } from "./values.ts";

/** A group or an object. A row is one too. */
export interface ExplorerNode {
  /** 0 or left out for an object. */
  group?: number;
  /** 0 or left out for a group. */
  id?: number;
}

export interface ExplorerRow extends Required<ExplorerNode> {
  /** A group's or a part's own name, which may be empty. */
  name: string;
  /** What to show: the name, or else the shape, the piece's label or "Group". */
  label: string;
  /** How many groups the row is in. */
  depth: number;
  /** How many objects a group has, among those that the client holds. */
  count: number;
  /** False for a group that has more members than the client holds. */
  isWhole: boolean;
  isOpen: boolean;
  isSelected: boolean;
  isHidden: boolean;
  isLocked: boolean;
  isPiece: boolean;
  hasLight: boolean;
  hasSign: boolean;
}

/** The groups and the objects that a client holds, as the rows of a tree. The first call builds the tree. */
export interface Explorer {
  /** `revision` differs whenever the rows may. */
  state(): { rowCount: number; revision: number };
  rows(first: number, count: number): ExplorerRow[];
  /** The row of the group that a row is in; null for a row at the top. */
  parentRow(row: number): number | null;
  /** Lists only what has this text in its label, within its groups. */
  search(text: string): void;
  setOpen(group: number, isOpen: boolean): void;
  /** Opens the groups round the selection, and gives its first row; null if that is not listed. */
  revealSelection(): number | null;
  /** With `extend` the node is added to the selection, or taken out if it is in it. */
  select(node: ExplorerNode, extend: boolean): void;
  /** Selects the rows from one to another, both included and in either order. */
  selectRows(first: number, last: number): void;
  rename(node: ExplorerNode, name: string): Refusal | null;
  /** Moves a node into a group, or with 0 to the top. A selected node takes the rest of the selection along. */
  move(node: ExplorerNode, into: number): Refusal | null;
  /** What is hidden is not drawn for this player, and their pointer goes through it. */
  setHidden(node: ExplorerNode, isHidden: boolean): void;
  /** What is locked can be built on, but this player's pointer does not select or change it. */
  setLocked(node: ExplorerNode, isLocked: boolean): void;
  showAndUnlockAll(): void;
  /** Frees the tree. What is hidden or locked stays so. */
  close(): void;
}
