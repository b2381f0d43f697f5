import type { JSX } from "preact";
import type { State } from "trowel";
import { countOf } from "trowel/internal";

/** Stays for as long as the connection is lost, or is known to be hindered. */
export function Outage({ state, hindrance }: { state: State; hindrance: string | null }): JSX.Element | null {
  const { isLive, isLoaded, unanswered } = state;
  if (isLive || (!isLoaded && hindrance === null)) {
    return null;
  }
  const fate =
    unanswered > 0
      ? `${countOf(unanswered, "edit")} will be saved once it is back. Keep this page open.`
      : "All your edits are saved. You can build again once it is back.";
  return (
    <div class="toast panel bad">
      <div>
        <strong>{isLoaded ? "The connection is lost" : "Waiting to get in"}</strong>
        {hindrance !== null && <p>{hindrance}</p>}
        {isLoaded && <p>{fate}</p>}
      </div>
    </div>
  );
}
