import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { countOf } from "trowel/internal";
import { type Report, rollBack, type Selection } from "../../history/requests.ts";
import { useLatest } from "../../history/use-latest.ts";
import { skipLinesOf } from "../../history/words.ts";
import { announce } from "../../notices.ts";
import { ask } from "../../questions.ts";
import { type Props, usePage, usePast } from "./use-page.ts";

const periods = {
  "10m": "The last 10 minutes",
  "1h": "The last hour",
  "6h": "The last 6 hours",
  "1d": "The last day",
  "7d": "The last week",
  "100000d": "All of the history",
  other: "Since a time…",
};

/** The entry of the rollback that this page can take back; 0 for none. */
const lastRollback = signal(0);

function summaryOf({ restored, balances }: Report): string {
  const objects = restored === 0 ? "no objects" : countOf(restored, "object");
  return balances === 0 ? objects : `${objects} and ${countOf(balances, "balance")}`;
}

/** Null if it failed, which the player has then been told. */
async function carryOut(selection: Selection): Promise<Report | null> {
  try {
    const { report } = await rollBack(selection, false);
    const title = `Restored ${summaryOf(report)}`;
    announce({ tone: "good", title, lines: skipLinesOf(report.skipped) });
    return report;
  } catch (error) {
    announce({ tone: "bad", title: "The rollback did not finish", lines: [(error as Error).message] });
    return null;
  }
}

/** Where an owner picks a player and a time, sees what taking that back would do, and confirms it. */
export function Rollback(props: Props): JSX.Element {
  const { players } = props.session.holdings.value;
  const [player, setPlayer] = useState(0);
  const [period, setPeriod] = useState("1h");
  const [typed, setTyped] = useState("");
  const [isBusy, setBusy] = useState(false);
  const since = period === "other" ? new Date(typed).toJSON() : period;
  const selection = useMemo(
    () => (player === 0 || since === null || isBusy ? null : { player, since }),
    [player, since, isBusy],
  );
  const { value: preview, fault, isStale } = useLatest(selection, (wanted) => rollBack(wanted, true));
  const shown = isStale ? undefined : preview;
  usePage(props, shown?.page);
  usePast(
    props,
    (client) => {
      const { before, after } = client.drawHistoryEntry(0);
      return { going: before, ghosts: after };
    },
    [shown],
  );

  async function run(wanted: Selection): Promise<void> {
    setBusy(true);
    const report = await carryOut(wanted);
    if (report !== null && (report.entry !== 0 || "entry" in wanted)) {
      lastRollback.value = "entry" in wanted ? 0 : report.entry;
    }
    setBusy(false);
  }

  // It covers the times of the preview, so that it does nothing that the owner has not seen.
  async function confirm(report: Report): Promise<void> {
    const { since: from = "", until } = report;
    const title = `Roll back ${players.find(({ id }) => id === player)?.name}?`;
    const text = `This restores ${summaryOf(report)}. You can take it back.`;
    if (await ask({ title, text, verb: "Roll back" })) {
      await run({ player, since: from, until });
    }
  }

  return (
    <>
      <select aria-label="Player" value={player} onChange={(event) => setPlayer(Number(event.currentTarget.value))}>
        <option value={0}>Choose a player</option>
        {players.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <select aria-label="Period" value={period} onChange={(event) => setPeriod(event.currentTarget.value)}>
        {Object.entries(periods).map(([age, title]) => (
          <option key={age} value={age}>
            {title}
          </option>
        ))}
      </select>
      {period === "other" && (
        <input type="datetime-local" aria-label="Since" onInput={(event) => setTyped(event.currentTarget.value)} />
      )}
      <div role="status">{isBusy || isStale ? <p>Working…</p> : <Outlook report={shown?.report} fault={fault} />}</div>
      <button
        type="button"
        class="primary wide"
        disabled={!shown || shown.report.restored + shown.report.balances === 0}
        onClick={() => shown && confirm(shown.report)}
      >
        Roll back
      </button>
      {lastRollback.value !== 0 && (
        <button type="button" class="quiet wide" disabled={isBusy} onClick={() => run({ entry: lastRollback.value })}>
          Take back the last rollback
        </button>
      )}
    </>
  );
}

function Outlook({ report, fault }: { report: Report | undefined; fault: string | null }): JSX.Element {
  if (report === undefined) {
    return <p>{fault ?? "What others have changed since is left alone."}</p>;
  }
  return (
    <>
      <p class="step">It would restore {summaryOf(report)}.</p>
      {report.isCutOff && <p>The history no longer goes back that far.</p>}
      {report.restored > 0 && (
        <p class="legend">
          <span class="returning">Comes back</span> <span class="going">Goes</span>
        </p>
      )}
      {skipLinesOf(report.skipped).map((line) => (
        <p key={line}>{line}</p>
      ))}
    </>
  );
}
