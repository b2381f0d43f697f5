import { computed, effect } from "@preact/signals";
import type { Role } from "trowel";
import { announce } from "./notices.ts";
import { recall, remember } from "./preferences.ts";
import type { Session } from "./session.ts";

// Tells the player when others change what they may do.

export function announceRoles(session: Session): void {
  let before: Role | undefined;
  effect(() => {
    const now = session.playerWith()?.role ?? before;
    if (before !== undefined && now !== before) {
      announce({ tone: "good", title: `You are now ${now === "owner" ? "an" : "a"} ${now}`, lines: [] });
    }
    before = now;
  });
}

/** The browser keeps whose guest the player was, so one who is added while they are away is told as well. */
export function announceHosts(session: Session, world: string): void {
  const isCurrent = computed(() => session.state.value.isLive && session.state.value.isLoaded);
  effect(() => {
    if (!isCurrent.value) {
      return;
    }
    const { player, players } = session.holdings.value;
    const preference = `hosts of ${player} in ${world}`;
    const before = recall(preference);
    const hosts = new Set(
      session.areas.value.filter(({ guests }) => guests.includes(player)).map(({ owner }) => owner),
    );
    const changed = players.filter(({ id }) => hosts.has(id) !== id in before);
    for (const { id, name } of changed) {
      announce(
        hosts.has(id)
          ? {
              tone: "good",
              title: `You are now ${name}'s guest`,
              lines: ["You can build and use doors on their land."],
            }
          : { tone: "bad", title: `You are no longer ${name}'s guest`, lines: [] },
      );
    }
    if (changed.length > 0) {
      remember(preference, Object.fromEntries([...hosts].map((id) => [id, true])));
    }
  });
}
