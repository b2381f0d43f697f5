import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import type { Area } from "trowel";
import type { Session } from "../session.ts";

export const guestsAreShown = signal(false);

export function ownAreas(session: Session): Area[] {
  return session.areas.value.filter((area) => area.owner === session.holdings.value.player);
}

/** Where the owner of a claim says who else may build in it. */
export function Guests({ session }: { session: Session }): JSX.Element | null {
  const claims = ownAreas(session);
  if (!guestsAreShown.value || claims.length === 0) {
    return null;
  }
  const close = (): void => {
    guestsAreShown.value = false;
  };
  return (
    <aside class="guests panel" aria-label="Guests">
      <header>
        <h1>Guests</h1>
        <button type="button" aria-label="Close" onClick={close}>
          <X />
        </button>
      </header>
      {claims.map((claim) => (
        <Claim key={claim.id} session={session} claim={claim} />
      ))}
    </aside>
  );
}

function Claim({ session, claim }: { session: Session; claim: Area }): JSX.Element {
  const others = session.holdings.value.players.filter(({ id }) => id !== claim.owner);
  const [x, , z] = claim.position.map(Math.round);
  return (
    <section>
      <h2>
        Your claim at {x}, {z}
      </h2>
      {others.length === 0 && (
        <p>Nobody else has joined yet. Others join with ?player= and their name in this page's address.</p>
      )}
      {others.map(({ id, name }) => (
        <label key={id}>
          <input
            type="checkbox"
            checked={claim.guests.includes(id)}
            onChange={({ currentTarget }) =>
              session.attempt((client) => client.setGuest(claim.id, id, currentTarget.checked))
            }
          />
          {name}
        </label>
      ))}
    </section>
  );
}
