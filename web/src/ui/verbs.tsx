import type { JSX } from "preact";
import type { Game } from "trowel";
import type { Session } from "../session.ts";

/** A button for each verb that is used without a piece. */
export function Verbs({ session, game }: { session: Session; game: Game }): JSX.Element | null {
  const isVisitor = !session.holdings.value.permissions.share;
  const verbs = game.verbs.filter(({ needsPiece, isForAnyone }) => !needsPiece && (isForAnyone || !isVisitor));
  if (verbs.length === 0) {
    return null;
  }
  return (
    <fieldset class="panel verbs" aria-label="Things to do">
      {verbs.map(({ name, label }) => (
        <button key={name} type="button" onClick={() => session.send((commands) => commands.act({ verb: name }))}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}
