import { askServer } from "trowel/internal";
import type { ServerError } from "trowel/server";
import { forgetVisit, type Visit, visitsAt } from "../visits.ts";

export interface Lobby {
  game: string;
  /** The worlds that this browser has started, each with its owner's link. */
  started: { name: string; link: string }[];
  /** How many it may start in all. */
  limit: number;
}

export interface ListedWorld {
  name: string;
  link: string;
  visit?: Visit;
}

export function readLobby(): Promise<Lobby | ServerError> {
  return askServer("lobby", { method: "POST" });
}

export function startWorld(name: string): Promise<Lobby | ServerError> {
  return askServer("lobby", { method: "POST", body: JSON.stringify({ name }) });
}

/** The nearest that a world's name can come to what was typed. */
export function worldNameFor(typed: string): string {
  const plain = typed
    .normalize("NFKD")
    .toLowerCase()
    .replace(/['’\p{M}]/gu, "");
  return (plain.match(/[a-z\d]+/g) ?? []).join("-").slice(0, 64);
}

function addressOf(world: string): string {
  return `w/${encodeURIComponent(world)}/`;
}

export function listWorlds({ started }: Lobby): ListedWorld[] {
  const visited = visitsAt(location.href).map((visit) => ({
    name: visit.world,
    link: started.find(({ name }) => name === visit.world)?.link ?? addressOf(visit.world),
    visit,
  }));
  return [...started.filter(({ name }) => !visited.some((world) => world.name === name)), ...visited];
}

export async function forgetDeletedWorlds(): Promise<void> {
  const check = async ({ world }: Visit): Promise<void> => {
    const response = await fetch(addressOf(world), { method: "HEAD" }).catch(() => null);
    if (response?.status === 404) {
      forgetVisit(location.href, world);
    }
  };
  await Promise.all(visitsAt(location.href).map(check));
}
