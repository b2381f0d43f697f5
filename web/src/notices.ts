import { signal } from "@preact/signals";
import type { Refusal, Role } from "trowel";

export interface Notice {
  tone: "good" | "bad";
  title: string;
  lines: string[];
  /** If it only confirms what the player has just done. It gives way to the next, so these never pile up. */
  isBrief?: boolean;
}

const mostShown = 8;
const briefMilliseconds = 1200;
const millisecondsForEachLine = 4000;

/** The messages on screen, oldest first. */
export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

export function announce(notice: Notice): void {
  const others = notices.value.filter((other) => !other.isBrief && other.title !== notice.title);
  notices.value = [...others, notice].slice(-mostShown);
  setTimeout(
    () => dismiss(notice),
    notice.isBrief ? briefMilliseconds : (1 + notice.lines.length) * millisecondsForEachLine,
  );
}

export function announceRefusal(refusal: Refusal, title = refusal.line): void {
  announce({ tone: "bad", title, lines: refusal.detail === "" ? [] : [refusal.detail] });
}

export function announceRole(before: Role | undefined, now: Role | undefined): void {
  if (before !== undefined && now !== undefined && now !== before) {
    announce({ tone: "good", title: `You are now ${now === "owner" ? "an" : "a"} ${now}`, lines: [] });
  }
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
