import { askServer } from "trowel/internal";
import type { ServerError } from "trowel/server";

// The page's own share of getting in, and of letting others in.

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

export function invitation({ renew }: { renew: boolean }): Promise<Invitation | ServerError> {
  return askServer("invite", { method: renew ? "POST" : "GET" });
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
