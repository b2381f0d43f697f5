import type { SkipReason, Vector } from "trowel";

// The server's route for the history. It answers a packed page, or refuses with JSON.

export interface Sight {
  origin: Vector;
  direction: Vector;
  length: number;
}

/** A player's id, with times or ages; or else one entry. */
export type Selection = { player: number; since: string; until?: string } | { entry: number };

export interface Report {
  restored: number;
  balances: number;
  /** Whether it reaches back into what the history no longer has. */
  isCutOff: boolean;
  skipped: Partial<Record<SkipReason, number>>;
  /** 0 if nothing changed. */
  entry: number;
  /** The times that it covered, by the server's clock. */
  since?: string;
  until: string;
}

async function post(body: object): Promise<{ page: Uint8Array; headers: Headers }> {
  const response = await fetch("history", { method: "POST", body: JSON.stringify(body) }).catch(() => null);
  if (response?.ok) {
    return { page: new Uint8Array(await response.arrayBuffer()), headers: response.headers };
  }
  if (response?.headers.get("Content-Type") === "application/json") {
    throw new Error((await response.json()).line);
  }
  throw new Error("The server cannot be reached.");
}

export async function fetchAlong(sight: Sight): Promise<Uint8Array> {
  return (await post({ sight })).page;
}

export async function fetchWithin(low: Vector, high: Vector): Promise<Uint8Array> {
  return (await post({ low, high })).page;
}

/** The page of a dry run has one entry, with what it would do. */
export async function rollBack(selection: Selection, dry: boolean): Promise<{ page: Uint8Array; report: Report }> {
  const { page, headers } = await post({ rollback: { ...selection, dry } });
  return { page, report: JSON.parse(headers.get("Trowel-Report") ?? "") };
}
