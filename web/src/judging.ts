import { computed, effect } from "@preact/signals";
import type { Session } from "./session.ts";

const restMilliseconds = 150;

/** The core has no clock, so it is told when a ghost that is too large to judge at every step has come to rest. */
export function judgeAtRest(session: Session): void {
  // A text, so that the wait starts again only when the ghost moves, and not with every frame.
  const unjudged = computed(() => {
    const { isJudged, ghost, motion } = session.state.value;
    return isJudged ? null : JSON.stringify([ghost?.bounds, motion]);
  });
  effect(() => {
    if (unjudged.value === null) {
      return;
    }
    const timer = setInterval(() => session.act((client) => client.judgePreview()), restMilliseconds);
    return () => clearInterval(timer);
  });
}
