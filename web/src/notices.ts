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
  /** For a refusal, when it was announced, in milliseconds. */
  refusedAt?: number;
}

const mostShown = 8;
const briefMilliseconds = 1200;
const leastReadingMilliseconds = 1500;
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
  announce({ tone: "bad", title, lines: advice === "" ? [] : [advice], refusedAt: performance.now() });
}

/** Once a later edit has worked, a refusal would seem to be about that one. Each stays long enough to be read. */
export function withdrawRefusals(): void {
  const oldest = performance.now() - leastReadingMilliseconds;
  if (notices.value.some(({ refusedAt }) => refusedAt !== undefined)) {
    notices.value = notices.value.filter(({ refusedAt }) => refusedAt === undefined || refusedAt > oldest);
  }
}
