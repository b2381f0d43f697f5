import { announce } from "./notices.ts";

// A fault in one part of the page is shown, and the rest goes on.

const reported = new Set<string>();

/** Each fault is reported once, since one in drawing comes again with every frame. */
export function reportFault(title: string, error: unknown): void {
  const cause = error instanceof Error ? error.message : String(error);
  if (!reported.has(title + cause)) {
    reported.add(title + cause);
    console.error(error);
    announce({ tone: "bad", title, lines: [cause, "What was saved is safe. Reloading may help."], stays: true });
  }
}

export function reportingFaults(title: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    reportFault(title, error);
  }
}

export function reportUncaughtFaults(): void {
  const title = "Something on this page failed";
  // The browser's own notes, such as that of a resize which was put off, come with no error.
  window.addEventListener("error", ({ error }) => error && reportFault(title, error));
  window.addEventListener("unhandledrejection", ({ reason }) => reportFault(title, reason));
}
