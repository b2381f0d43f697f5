import { UserX } from "lucide-preact";
import type { JSX } from "preact";
import type { Game, Player, Role } from "trowel";
import { colorOfPlayer } from "trowel/three";
import { announce } from "../notices.ts";
import type { Session } from "../session.ts";
import { IconButton } from "./controls/icon-button.tsx";
import { Switch } from "./controls/switch.tsx";
import { Drawer } from "./drawer.tsx";
import { Invite } from "./invite.tsx";

export const roleTitles: Record<Role, string> = { owner: "Owner", member: "Member", visitor: "Visitor" };

interface Props {
  session: Session;
  game: Game;
}

interface RowProps extends Props {
  player: Player;
}

export function NobodyElse(): JSX.Element {
  return <p>Nobody else has joined yet.</p>;
}

/** Who has joined and who is here, whom this player trusts, and for an owner the invite link and the roles. */
export function Players(props: Props): JSX.Element {
  const { session } = props;
  const self = session.playerWith();
  const isOwner = self?.role === "owner";
  const rankOf = (player: Player): number =>
    [player === self, session.present.value.includes(player.id), !player.isRemoved, true].indexOf(true);
  const players = session.holdings.value.players
    .filter(({ isRemoved }) => isOwner || !isRemoved)
    .sort((first, second) => rankOf(first) - rankOf(second));
  return (
    <Drawer title="Players">
      {isOwner && <Invite isLive={session.state.value.isLive} />}
      {players.map((player) => (
        <Row key={player.id} {...props} player={player} />
      ))}
      {players.length === 1 && <NobodyElse />}
    </Drawer>
  );
}

function Row(props: RowProps): JSX.Element {
  const { session, game, player } = props;
  const { id, name, role, isRemoved, isTrusted, isTrusting } = player;
  const self = session.playerWith();
  const isHere = session.present.value.includes(id);
  const isOther = player !== self;
  return (
    <fieldset
      class={`person ${isHere ? "here" : ""}`}
      aria-label={name}
      style={{ "--player": colorOfPlayer(id).getStyle() }}
    >
      <div>
        <i role="img" aria-label={isHere ? "Here" : "Away"} data-tip={isHere ? "Here" : "Away"} />
        <span>
          <bdi>{name}</bdi> {!isOther && <small>you</small>} {isRemoved && <small>removed</small>}
        </span>
        {isOther && self?.role === "owner" ? <Standing {...props} /> : <small>{roleTitles[role]}</small>}
      </div>
      {isOther && !isRemoved && self?.role !== "visitor" && game.allowsParts && (
        <Switch checked={isTrusted} onChange={(trusted) => session.attempt((client) => client.setTrust(id, trusted))}>
          <small>Trust with my parts{isTrusting && " · trusts you"}</small>
        </Switch>
      )}
    </fieldset>
  );
}

function Standing({ session, player: { id, name, role, isRemoved } }: RowProps): JSX.Element {
  const setRole = (wanted: Role): void => session.attempt((client) => client.setRole(id, wanted));
  const remove = (): void =>
    session.attempt((client) => {
      const refusal = client.removePlayer(id);
      if (refusal === null) {
        const lines = ["What they built stays. To keep them from joining under a new name, renew the invite link."];
        announce({ tone: "good", title: `Removed ${name}`, lines });
      }
      return refusal;
    });
  if (isRemoved) {
    return (
      <button type="button" class="quiet" onClick={() => setRole("member")}>
        Let back in
      </button>
    );
  }
  return (
    <>
      <select aria-label="Role" value={role} onChange={(event) => setRole(event.currentTarget.value as Role)}>
        {Object.entries(roleTitles).map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
      <IconButton label="Remove from the world" icon={<UserX />} onClick={remove} />
    </>
  );
}
