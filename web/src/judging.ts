import { effect } from "@preact/signals";
import type { Session } from "./session.ts";

const restMilliseconds = 150;

/** The core has no clock, so it is told when a ghost that is too large to judge at every step has come to rest. */
export function judgeAtRest(session: Session): void {
  effect(() => {
    if (session.state.value.isJudged) {
      return;
    }
    const timer = setTimeout(() => session.act((client) => client.judgePreview()), restMilliseconds);
    return () => clearTimeout(timer);
  });
}
