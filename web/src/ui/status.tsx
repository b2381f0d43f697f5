import { Check, LoaderCircle, TriangleAlert, Unplug, User } from "lucide-preact";
import type { JSX } from "preact";
import type { Game, State } from "trowel";
import { countOf } from "trowel/internal";
import { transfer } from "../files/transfer.ts";
import type { Session } from "../session.ts";
import logo from "./logo.svg";
import { Mounted } from "./mounted.tsx";

/** `game` is null until it can be shown. */
export function Status({
  session,
  game,
  balances,
}: {
  session: Session;
  game: Game | null;
  balances: HTMLElement;
}): JSX.Element {
  const state = session.state.value;
  const { players } = session.holdings.value;
  const self = session.playerWith();
  const others = session.present.value.length - 1;
  const showsParts = game?.allowsParts === true || state.partCount > 0;
  return (
    <header class="status panel">
      <img src={logo} alt="" />
      <h1>{game?.name ?? "Trowel"}</h1>
      {players.length > 1 && (
        <span class="player">
          <User /> <bdi>{self?.name}</bdi>
          {others > 0 && <small>+{others}</small>}
        </span>
      )}
      {self?.role === "visitor" && <span class="balance">Visiting</span>}
      <Mounted element={balances} />
      {showsParts && <span>{countOf(state.partCount, "part")}</span>}
      {(!showsParts || state.pieceCount > 0) && game !== null && <span>{countOf(state.pieceCount, "piece")}</span>}
      {state.selectedCount > 0 && <span class="selected">{state.selectedCount.toLocaleString("en")} selected</span>}
      <Progress session={session} labour={game === null || !state.isLoaded ? "Loading" : session.labour.value} />
    </header>
  );
}

function workInProgress(state: State, labour: string | null): string | null {
  if (labour !== null) {
    return labour;
  }
  if (transfer.value !== null) {
    const { label, share } = transfer.value;
    return share === null ? label : `${Math.floor(100 * share)}% ${label}`;
  }
  return state.unanswered > 0 ? "Saving" : null;
}

function Progress({ session, labour }: { session: Session; labour: string | null }): JSX.Element {
  const state = session.state.value;
  if (!state.isLive) {
    return (
      <output class="bad">
        <Unplug /> {state.isLoaded ? "Reconnecting…" : "Connecting…"}
      </output>
    );
  }
  const work = workInProgress(state, labour);
  if (work !== null) {
    return (
      <output>
        <LoaderCircle class="spinning" /> <span>{work}</span>
        <i class={`progress ${work === "Saving" ? "late" : ""}`} role="progressbar" aria-label={work} />
      </output>
    );
  }
  return session.hasFailedSave.value ? (
    <output class="bad">
      <TriangleAlert /> Not saved
    </output>
  ) : (
    <output class="good">
      <Check /> Saved
    </output>
  );
}
