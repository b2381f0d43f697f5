import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Client, ShownEntry } from "trowel";
import type { Past } from "trowel/three";
import { followPointing, pointed, sightThrough } from "../../history/pointing.ts";
import { fetchAlong } from "../../history/requests.ts";
import { useLatest } from "../../history/use-latest.ts";
import { ageOf, authorOf, dateOf, deedOf } from "../../history/words.ts";
import { usesTouch } from "../../input/pointer.ts";
import { type Props, usePage, usePast } from "./use-page.ts";

/** What an entry left is outlined, and where its objects were before is a ghost. */
function pictureOf(client: Client, index: number): Past {
  const { before, after } = client.drawHistoryEntry(index);
  const action = client.historyEntry(index)?.subject?.action;
  return { marked: after, ghosts: action === "move" || after.length === 0 ? before : [] };
}

/** Lists what happened to whatever is pointed at, or once stood there. */
export function Inspection(props: Props): JSX.Element {
  const { session, stage } = props;
  useEffect(() => followPointing(stage.canvas), []);
  const pixel = pointed.value;
  const sight = useMemo(() => pixel && sightThrough(pixel, session, stage), [pixel]);
  const { value: page, fault } = useLatest(sight, fetchAlong);
  const count = usePage(props, page);
  const [chosen, choose] = useState({ page, index: 0 });
  const shown = chosen.page === page ? chosen.index : 0;
  usePast(props, (client) => pictureOf(client, shown), [page, shown]);
  const entries = Array.from({ length: count }, (_, index) => session.client.historyEntry(index) ?? []).flat();
  return (
    <>
      <p>
        {usesTouch.value ? "Tap" : "Point at"} anything, or where it stood.{" "}
        {!usesTouch.value && (pixel?.isPinned ? "Click to ask about another spot." : "Click to keep the list.")}
      </p>
      {fault !== null && <p role="alert">{fault}</p>}
      {page !== undefined && count === 0 && <p role="status">Nothing has been built or changed there lately.</p>}
      <div class="entries quiet">
        {entries.map((entry, index) => (
          <button
            key={entry.entry}
            type="button"
            aria-pressed={index === shown}
            onClick={() => choose({ page, index })}
          >
            <Entry {...props} entry={entry} />
          </button>
        ))}
      </div>
    </>
  );
}

export function Entry({ session, game, entry }: Props & { entry: ShownEntry }): JSX.Element {
  return (
    <span class="entry" style={{ "--player": entry.player === 0 ? "var(--faint)" : session.colorOf(entry.player) }}>
      <span>
        <bdi>{authorOf(entry, session)}</bdi> {deedOf(entry, game)}
      </span>
      <small>
        {ageOf(entry.time)} · {dateOf(entry.time)}
      </small>
    </span>
  );
}
