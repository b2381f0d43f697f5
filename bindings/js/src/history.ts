import type { Edit } from "./hooks.ts";
import type { Drawing, Vector } from "./values.ts";

/** Picks entries from a history. An entry must match everything that is given. */
export interface HistoryFilter {
  /** Who asked. An empty name is the game alone. */
  player?: string;
  id?: number;
  /** With `high`, a box that one of the entry's objects reached into. */
  low?: Vector;
  high?: Vector;
  /** A time in ISO 8601, or an age such as "2h". */
  since?: string;
  until?: string;
  /** The entry's operation, as a script spells it. */
  ofOp?: string;
}

export interface HistoryEntry {
  entry: number;
  /** In ISO 8601. */
  time: string;
  player: string | null;
  op: string;
  verb?: string;
  /** For a long rollback that other edits came between, the entry that it began with. */
  partOf?: number;
  ids: number[];
}

export interface HistoryPage {
  /** Newest first. */
  entries: HistoryEntry[];
  /** The `before` of the next page; null on the last. */
  next: number | null;
}

export type SkipReason = "changed" | "occupied" | "unsupported" | "holds-up" | "world-full";

export interface RollbackReport {
  restored: number;
  /** How many whole-number traits were moved back. */
  balances: number;
  warnings?: string[];
  /** The rollback's own entry; null if it changed nothing. */
  entry: number | null;
  skipped: { id: number | null; why: SkipReason; entry: number }[];
}

/** An entry of the page that a client has loaded. */
export interface ShownEntry {
  entry: number;
  /** In milliseconds, as `Date` has it. */
  time: number;
  /** The id of a player in `holdings().players`; 0 for the game. */
  player: number;
  op: string;
  /** How many of its edits the page has. */
  count: number;
  /** The last of those. */
  subject: {
    id: number;
    action: Edit["action"] | "restore" | "fall";
    piece: string | null;
    shape: string | null;
  } | null;
}

/** Shows one page of a history at a time, as `trowel serve` packs it for its own page. Entries are newest first. */
export interface HistoryViewing {
  /** Replaces the page, or with null forgets it, and shows the present again. Returns how many entries it has. */
  loadHistory(page: Uint8Array | null): number;
  historyEntry(index: number): ShownEntry | null;
  drawHistoryEntry(index: number): { before: Drawing; after: Drawing };
  /** Takes what the newest `count` entries edited out of the batches, and draws it as it was before them. */
  rewindHistory(count: number): Drawing;
}
