import { UserX } from "lucide-preact";
import type { JSX } from "preact";
import type { Game, Player, Role } from "trowel";
import { spaced } from "trowel/internal";
import { announce } from "../notices.ts";
import { ask } from "../questions.ts";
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
  const { permissions } = session.holdings.value;
  const rankOf = (player: Player): number =>
    [player === self, session.present.value.includes(player.id), !player.isRemoved, true].indexOf(true);
  const players = session.holdings.value.players
    .filter(({ isRemoved }) => permissions.manage || !isRemoved)
    .sort((first, second) => rankOf(first) - rankOf(second));
  return (
    <Drawer title="Players">
      {permissions.manage && <Invite isLive={session.state.value.isLive} />}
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
  const { permissions } = session.holdings.value;
  return (
    <fieldset class={`person ${isHere ? "here" : ""}`} aria-label={name} style={{ "--player": session.colorOf(id) }}>
      <div>
        <i role="img" aria-label={isHere ? "Here" : "Away"} data-tip={isHere ? "Here" : "Away"} />
        <span>
          <bdi>{name}</bdi> {!isOther && <small>you</small>} {isRemoved && <small>removed</small>}
        </span>
        {isOther && permissions.manage ? <Standing {...props} /> : <small>{roleTitles[role]}</small>}
      </div>
      {game.teams.length > 0 && !isRemoved && <TeamOf {...props} />}
      {isOther && !isRemoved && permissions.share && game.allowsParts && (
        <Switch checked={isTrusted} onChange={(trusted) => session.attempt((client) => client.setTrust(id, trusted))}>
          <small>Trust with my parts{isTrusting && " · trusts you"}</small>
        </Switch>
      )}
    </fieldset>
  );
}

async function remove(session: Session, { id, name }: Player): Promise<void> {
  const text = "They are sent out at once, and cannot come back unless you let them. What they built stays.";
  if (!(await ask({ title: `Remove ${name}?`, text, verb: "Remove" }))) {
    return;
  }
  session.attempt((client) => {
    const refusal = client.removePlayer(id);
    if (refusal === null) {
      const lines = ["To keep them from joining under a new name, renew the invite link."];
      announce({ tone: "good", title: `Removed ${name}`, lines });
    }
    return refusal;
  });
}

async function giveRole(session: Session, { id, name }: Player, role: Role): Promise<void> {
  const text = "An owner can edit anything, and can change your role or remove you.";
  if (role !== "owner" || (await ask({ title: `Make ${name} an owner?`, text, verb: "Make an owner" }))) {
    session.attempt((client) => client.setRole(id, role));
  }
}

/** An owner chooses it, and others only read it. */
function TeamOf({ session, game, player }: RowProps): JSX.Element {
  function choose({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    const team = currentTarget.value;
    session.send((commands) => commands.setTeam({ player: player.name, team }));
  }
  if (!session.holdings.value.permissions.manage) {
    return <small>{player.team === null ? "In no team" : `Team ${spaced(player.team)}`}</small>;
  }
  return (
    <select aria-label="Team" value={player.team ?? ""} onChange={choose}>
      <option value="">In no team</option>
      {game.teams.map(({ name }) => (
        <option key={name} value={name}>
          Team {spaced(name)}
        </option>
      ))}
    </select>
  );
}

function Standing({ session, player }: RowProps): JSX.Element {
  const { role, isRemoved } = player;
  function choose({ currentTarget }: { currentTarget: HTMLSelectElement }): void {
    const wanted = currentTarget.value as Role;
    // It shows what the core says, which is the old role unless the change goes ahead.
    currentTarget.value = role;
    void giveRole(session, player, wanted);
  }
  if (isRemoved) {
    return (
      <button type="button" class="quiet" onClick={() => giveRole(session, player, "member")}>
        Let back in
      </button>
    );
  }
  return (
    <>
      <select aria-label="Role" value={role} onChange={choose}>
        {Object.entries(roleTitles).map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
      <IconButton
        label="Remove from the world"
        caption="Remove"
        icon={<UserX />}
        onClick={() => remove(session, player)}
      />
    </>
  );
}
