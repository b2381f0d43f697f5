import type { JSX } from "preact";
import type { Session } from "../session.ts";
import { Switch } from "./controls/switch.tsx";
import { Drawer } from "./drawer.tsx";

export function NobodyElse(): JSX.Element {
  return <p>Nobody else has joined yet. Others join with ?player= and their name in this page's address.</p>;
}

/** Where a player says who else may edit their protected parts. */
export function Players({ session }: { session: Session }): JSX.Element {
  const { player, players } = session.holdings.value;
  const others = players.filter(({ id }) => id !== player);
  return (
    <Drawer title="Players">
      {others.length === 0 ? <NobodyElse /> : <p>Switch a player on to trust them with your protected parts.</p>}
      {others.map(({ id, name, isTrusted, isTrusting }) => (
        <Switch
          key={id}
          checked={isTrusted}
          onChange={(trusted) => session.attempt((client) => client.setTrust(id, trusted))}
        >
          {name} {isTrusting && <small>trusts you</small>}
        </Switch>
      ))}
    </Drawer>
  );
}
