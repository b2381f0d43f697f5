import { effect } from "@preact/signals";
import type { Control, Keys } from "trowel";
import { spaced } from "trowel/internal";
import { announce } from "../notices.ts";
import { recall, remember } from "../preferences.ts";
import type { Session } from "../session.ts";
import { labelOfKey } from "./key-labels.ts";

// The player's own changes to a game's keys, which the browser keeps.

/** The first key of a control, for a hint; empty if it has none. */
export function keyFor(session: Session, control: Control): string {
  return labelOfKey(session.keys.value[control][0] ?? "");
}

export function walkingKeys(session: Session): string {
  const controls: Control[] = ["fly_forward", "fly_left", "fly_back", "fly_right"];
  return controls.map((control) => keyFor(session, control)).join(" ");
}

/** Lays them over the game's own whenever a game arrives. */
export function keepPlayersKeys(session: Session): void {
  effect(() => {
    if (session.game.value === null) {
      return;
    }
    const clash = session.client.bindKeys(ownKeys(session));
    if (clash !== null) {
      announce({ tone: "bad", title: "Your keys clash with this game's, which are used instead", lines: [clash] });
    }
    session.keys.value = session.client.keys();
  });
}

/** Gives the clash, if there is one, and then changes nothing. */
export function rebind(session: Session, control: Control, keys: string[]): string | null {
  const clash = session.client.bindKeys({ [control]: keys });
  if (clash === null) {
    remember(preferenceName(session), { ...ownKeys(session), [control]: keys });
    session.keys.value = session.client.keys();
  }
  // It starts with the key's name.
  return clash && spaced(clash.replace(/^\S+/, labelOfKey));
}

export function resetKeys(session: Session): void {
  remember(preferenceName(session), {});
  session.client.bindKeys(session.game.peek()?.keys ?? {});
  session.keys.value = session.client.keys();
}

function preferenceName(session: Session): string {
  return `keys of ${session.game.peek()?.name}`;
}

function ownKeys(session: Session): Partial<Keys> {
  const isKeyList = (keys: unknown): boolean => Array.isArray(keys) && keys.every((key) => typeof key === "string");
  return Object.fromEntries(Object.entries(recall(preferenceName(session))).filter(([, keys]) => isKeyList(keys)));
}
