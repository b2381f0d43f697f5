import type { JSX } from "preact";
import { lobbyAddress } from "../visits.ts";

export function LobbyLink(): JSX.Element | null {
  return lobbyAddress === null ? null : <a href={lobbyAddress}>Your worlds</a>;
}
