import type { Game, ShownEntry, SkipReason } from "trowel";
import { countOf, spaced } from "trowel/internal";
import type { Session } from "../session.ts";

type Subject = NonNullable<ShownEntry["subject"]>;

const deeds: Partial<Record<Subject["action"], string>> = {
  place: "placed",
  restore: "placed",
  retrieve: "put back",
  move: "moved",
  store: "stored",
  demolish: "removed",
  collapse: "brought down",
  destroy: "destroyed",
  fall: "lost",
  repair: "repaired",
  upgrade: "upgraded",
};

const skipWords: Record<SkipReason, string> = {
  changed: "changed since",
  occupied: "with something in its place",
  unsupported: "with nothing to hold it up",
  "holds-up": "holding up later work",
  "world-full": "with no room in the world",
};

const secondsOfUnits = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function authorOf({ player, op }: ShownEntry, session: Session): string {
  return op === "decay" ? "Decay" : (session.playerWith(player)?.name ?? "The game");
}

/** As in "removed Stone wall, by a rollback". */
export function deedOf({ subject, count, op }: ShownEntry, game: Game): string {
  if (subject === null) {
    return "damaged or changed it";
  }
  const label = game.palette.find(({ name }) => name === subject.piece)?.label;
  const name = label || spaced(subject.piece ?? `a ${subject.shape}`);
  const means = { undo: ", by undo", redo: ", by redo", rollback: ", by a rollback" }[op] ?? "";
  const deed = subject.action === "place" && means !== "" ? "put back" : (deeds[subject.action] ?? "changed");
  return `${deed} ${count > 1 ? countOf(count, "object") : name}${means}`;
}

export function ageOf(time: number): string {
  const seconds = (Date.now() - time) / 1000;
  const [unit, length] = secondsOfUnits.find(([, each]) => seconds >= each) ?? [];
  return unit === undefined ? "just now" : `${countOf(Math.floor(seconds / length), unit)} ago`;
}

export function dateOf(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

export function skipLinesOf(skipped: Partial<Record<SkipReason, number>>): string[] {
  return Object.entries(skipped).map(
    ([why, count]) => `Left alone: ${countOf(count, "object")} ${skipWords[why as SkipReason]}.`,
  );
}
