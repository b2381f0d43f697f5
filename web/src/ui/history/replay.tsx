import { Pause, Play, RefreshCw } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Bounds } from "trowel";
import { fetchWithin } from "../../history/requests.ts";
import { useLatest } from "../../history/use-latest.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { Entry } from "./inspection.tsx";
import { type Props, usePage, usePast } from "./use-page.ts";

const leastReachCells = 12;
const anyHeight = 100_000;
const stepMilliseconds = 80;
/** A long history is played several entries at a time, so that it takes no more steps than this. */
const mostSteps = 120;

function placeInView({ stage: { viewer }, game }: Props): Bounds {
  const [x, , z] = viewer.position();
  const reach = Math.max(viewer.distance, leastReachCells * game.cellSize);
  return { low: [x - reach, -anyHeight, z - reach], high: [x + reach, anyHeight, z + reach] };
}

/** Shows the place in view as it was after any of its entries. */
export function Replay(props: Props): JSX.Element {
  const [place, setPlace] = useState(() => placeInView(props));
  const { value: page, fault, isStale } = useLatest(place, ({ low, high }) => fetchWithin(low, high));
  const count = usePage(props, page);
  // How many of the newest entries are left out.
  const [undone, setUndone] = useState(0);
  const [isPlaying, setPlaying] = useState(false);
  usePast(props, (client) => ({ standing: client.rewindHistory(undone) }), [page, undone]);
  useEffect(() => {
    setPlaying(isPlaying && undone > 0);
    const step = (): void => setUndone(Math.max(undone - Math.ceil(count / mostSteps), 0));
    const timer = isPlaying ? setTimeout(step, stepMilliseconds) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, undone]);

  function goTo(position: number, plays: boolean): void {
    setUndone(position);
    setPlaying(plays);
  }

  function lookAgain(): void {
    goTo(0, false);
    setPlace(placeInView(props));
  }

  const entry = props.session.client.historyEntry(undone);
  const empty = isStale ? "Reading the history…" : (fault ?? "Nothing has been built in view lately.");
  return (
    <>
      <div class="replay">
        <IconButton
          label={isPlaying ? "Pause" : "Play"}
          icon={isPlaying ? <Pause /> : <Play />}
          disabled={count === 0}
          onClick={() => goTo(undone === 0 ? count : undone, !isPlaying)}
        />
        <input
          type="range"
          aria-label="Moment"
          min={0}
          max={count}
          value={count - undone}
          disabled={count === 0}
          onInput={(event) => goTo(count - event.currentTarget.valueAsNumber, false)}
        />
        <IconButton label="Replay what is in view now" caption="Here" icon={<RefreshCw />} onClick={lookAgain} />
      </div>
      {entry !== null && <Entry {...props} entry={entry} />}
      {entry === null && <p role="status">{count === 0 ? empty : "Before the earliest of these edits."}</p>}
    </>
  );
}
