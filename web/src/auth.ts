import type { Role } from "trowel";

// The server's routes for getting in, and for letting others in. It knows this browser by a cookie.

export interface Admission {
  /** Null if the player may come in once they have picked one. */
  name: string | null;
  role: Role;
  game: string;
  /** Differs between worlds. */
  world: string;
}

export interface Invitation {
  /** Differs for each invite link; empty if there is none. */
  mark: string;
  /** Null unless it has just been made: the server keeps only its hash. */
  link: string | null;
  /** Where others reach the room now. */
  address: string;
  /** Whether nobody at another machine could use it. */
  local: boolean;
}

export interface ApiError {
  /** For programs. */
  error: string;
  /** For the player. */
  line: string;
  /** Whether the room takes visitors without a link. */
  public?: boolean;
}

const patienceMilliseconds = 10_000;

export function isRebuff(answer: object): answer is ApiError {
  return "error" in answer;
}

/** Whether asking again could not help. */
export function isFinal({ error }: ApiError): boolean {
  return ["no-link", "bad-link", "removed", "forbidden", "no-world"].includes(error);
}

export async function ask<Answer>(route: string, request: RequestInit): Promise<Answer | ApiError> {
  try {
    const response = await fetch(route, { ...request, signal: AbortSignal.timeout(patienceMilliseconds) });
    if (response.headers.get("Content-Type") === "application/json") {
      return await response.json();
    }
    if (response.status === 403) {
      return { error: "forbidden", line: await response.text() };
    }
  } catch {
    // The same to a player as a proxy's saying that the server is down.
  }
  return { error: "unreachable", line: "The server cannot be reached." };
}

export function join(
  body: { key?: string | undefined; name?: string; switch?: true } = {},
): Promise<Admission | ApiError> {
  return ask("join", { method: "POST", body: JSON.stringify(body) });
}

/** A browser tells nothing of why a WebSocket was refused, but the same route answers a plain request too. */
export async function whyRoomRefuses(): Promise<string> {
  return (await ask<ApiError>("room", {})).line;
}

export function invitation({ renew }: { renew: boolean }): Promise<Invitation | ApiError> {
  return ask("invite", { method: renew ? "POST" : "GET" });
}

/** The secret of the link that this page was opened by. */
export function keyInAddress(): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get("key") ?? undefined;
}

/** So that whoever is shown the page's address, or is sent it, does not get the secret too. */
export function dropKeyFromAddress(): void {
  const rest = location.hash.replace(/key=[^&]*&?/, "");
  history.replaceState(null, "", rest.length > 1 ? rest : location.pathname + location.search);
}
