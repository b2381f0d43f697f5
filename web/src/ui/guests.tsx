import type { JSX } from "preact";
import type { Area } from "trowel";
import type { Session } from "../session.ts";
import { Switch } from "./controls/switch.tsx";
import { Drawer } from "./drawer.tsx";
import { NobodyElse } from "./players.tsx";

/** Where the owner of a claim says who else may build in it. */
export function Guests({ session }: { session: Session }): JSX.Element {
  return (
    <Drawer title="Guests">
      <p>Guests build and use doors on your land.</p>
      {session.ownAreas().map((claim) => (
        <Claim key={claim.id} session={session} claim={claim} />
      ))}
    </Drawer>
  );
}

function Claim({ session, claim }: { session: Session; claim: Area }): JSX.Element {
  const others = session.holdings.value.players.filter(({ id, isRemoved }) => id !== claim.owner && !isRemoved);
  const [x, , z] = claim.position.map(Math.round);
  return (
    <section>
      <h3>
        Your claim at {x}, {z}
      </h3>
      {others.length === 0 && <NobodyElse />}
      {others.map(({ id, name }) => (
        <Switch
          key={id}
          checked={claim.guests.includes(id)}
          onChange={(admitted) => session.attempt((client) => client.setGuest(claim.id, id, admitted))}
        >
          {name}
        </Switch>
      ))}
    </section>
  );
}
