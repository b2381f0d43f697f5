import { effect } from "@preact/signals";
import { recall, remember } from "./preferences.ts";
import type { Session } from "./session.ts";

/** Gives the core the settings of the last visit, and keeps them for the next. */
export function keepSettings(session: Session): void {
  // One by one, so that a value which the core refuses costs only itself.
  for (const [name, value] of Object.entries(recall("settings"))) {
    session.client.changeSettings({ [name]: value });
  }
  session.takeNews();
  effect(() => remember("settings", session.settings.value));
}
