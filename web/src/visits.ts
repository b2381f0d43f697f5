import type { Admission } from "trowel/server";
import { recall, remember } from "./preferences.ts";

// The worlds that this browser has been in, on a server that has many. Each world knows its own players by a cookie
// that the lobby is not sent, so the browser keeps the list.

export interface Visit {
  world: string;
  player: string;
  role: string;
  /** In milliseconds since 1970. */
  time: number;
}

/** Where a world's page finds its lobby; null on a server that has one world. */
export const lobbyAddress = document.querySelector<HTMLLinkElement>("link[rel=index]")?.href ?? null;

const mostVisits = 50;

function preferenceOf(lobby: string): string {
  return `worlds at ${new URL(".", lobby).pathname}`;
}

function isVisit(kept: unknown): kept is Visit {
  const { world, player, role, time }: Partial<Visit> = { ...(kept as object) };
  return [world, player, role].every((text) => typeof text === "string") && typeof time === "number";
}

/** The latest comes first. */
export function visitsAt(lobby: string): Visit[] {
  return Object.values(recall(preferenceOf(lobby))).filter(isVisit);
}

export function forgetVisit(lobby: string, world: string): void {
  remember(
    preferenceOf(lobby),
    visitsAt(lobby).filter((visit) => visit.world !== world),
  );
}

/** Called by a world's page. */
export function noteVisit({ name, role }: Admission): void {
  const world = location.pathname.split("/").at(-2);
  if (lobbyAddress !== null && world !== undefined && name !== null) {
    forgetVisit(lobbyAddress, world);
    const visits = [{ world, player: name, role, time: Date.now() }, ...visitsAt(lobbyAddress)];
    remember(preferenceOf(lobbyAddress), visits.slice(0, mostVisits));
  }
}
