import { signal } from "@preact/signals";
import type { Explanation } from "trowel";

export interface Notice {
  tone: "good" | "bad";
  title: string;
  lines: string[];
  /** If it only confirms what the player has just done. It gives way to the next, so these never pile up. */
  isBrief?: boolean;
  /** If it stays until it is dismissed. */
  stays?: boolean;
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
  const milliseconds = notice.isBrief ? briefMilliseconds : (1 + notice.lines.length) * millisecondsForEachLine;
  if (!notice.stays) {
    setTimeout(() => dismiss(notice), milliseconds);
  }
}

export function announceRefusal({ title, advice }: Explanation): void {
  announce({ tone: "bad", title, lines: advice === "" ? [] : [advice] });
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
