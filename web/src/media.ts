import { type ReadonlySignal, signal } from "@preact/signals";

function matching(condition: string): ReadonlySignal<boolean> {
  const query = matchMedia(condition);
  const matches = signal(query.matches);
  query.addEventListener("change", () => {
    matches.value = query.matches;
  });
  return matches;
}

export const prefersReducedMotion = matching("(prefers-reduced-motion: reduce)");
/** Whether there is too little room for the whole menu. */
export const isCompact = matching("(width < 720px), (height < 500px), (pointer: coarse) and (width < 1100px)");
