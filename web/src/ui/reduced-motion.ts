import { signal } from "@preact/signals";

const query = matchMedia("(prefers-reduced-motion: reduce)");

export const prefersReducedMotion = signal(query.matches);

query.addEventListener("change", () => {
  prefersReducedMotion.value = query.matches;
});
