// The routes by which a browser gets into `trowel serve`. The server knows it by a cookie, so the page must come from
// the server's own origin.

import type { Role } from "../index.ts";

/** The server has let this browser in. */
export interface Admission {
  /** Null if the player may come in once they have picked one: sign in again with a name. */
  name: string | null;
  role: Role;
  game: string;
  /** Differs between worlds. */
  world: string;
  /** The world's address, ending in a slash. Its models are in `game/` below it. */
  address: string;
}

/** The server has refused a request, or cannot be reached. */
export interface ServerError {
  /** For programs, such as "no-link", "name-taken" or "unreachable". */
  error: string;
  /** For the player. */
  line: string;
  /** Whether asking again could not help. */
  isFinal: boolean;
  /** Whether the room takes visitors without a link. */
  public?: boolean;
}

export interface SignInOptions {
  /** The name of a player who is new to the world. */
  name?: string;
  /** Whether the link may sign this browser in as another player than it is now. */
  switch?: boolean;
}

const patienceMilliseconds = 10_000;
const finalErrors = ["no-link", "bad-link", "removed", "forbidden", "no-world"];

/** Sends a request to one of the server's routes that answer in JSON. It never throws. */
export async function askServer<Answer>(route: string | URL, request: RequestInit = {}): Promise<Answer | ServerError> {
  try {
    const response = await fetch(route, { ...request, signal: AbortSignal.timeout(patienceMilliseconds) });
    if (response.headers.get("Content-Type") === "application/json") {
      const answer = await response.json();
      return "error" in answer ? { ...answer, isFinal: finalErrors.includes(answer.error) } : answer;
    }
    if (response.status === 403) {
      return { error: "forbidden", line: await response.text(), isFinal: true };
    }
  } catch {
    // The same to a player as a proxy's saying that the server is down.
  }
  return { error: "unreachable", line: "The server cannot be reached.", isFinal: false };
}

/** Signs in by a link, such as `location.href`. A browser that has been let in before needs no key in it. */
export async function signIn(link: string, options: SignInOptions = {}): Promise<Admission | ServerError> {
  const key = new URLSearchParams(new URL(link).hash.slice(1)).get("key") ?? undefined;
  const body = JSON.stringify({ key, ...options });
  const answer = await askServer<Omit<Admission, "address">>(new URL("join", link), { method: "POST", body });
  return "error" in answer ? answer : { ...answer, address: new URL(".", link).href };
}
