import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Game } from "trowel";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { Drawer } from "./drawer.tsx";

const usualHours = { Dawn: 6.3, Day: 14, Dusk: 17.8, Night: 22 };

function clockOf(hour: number): string {
  const minutes = Math.round(hour * 60) % (24 * 60);
  return [Math.floor(minutes / 60), minutes % 60].map((number) => String(number).padStart(2, "0")).join(":");
}

/** For an owner. The slider shows its hour on this page alone, until it is let go. */
export function TimeOfDay({ session, stage, game }: { session: Session; stage: Stage; game: Game }): JSX.Element {
  const [draft, setDraft] = useState<number | null>(null);
  const hour = draft ?? session.state.value.hour;
  useEffect(() => () => stage.previewHour(null), [stage]);

  const preview = (wanted: number | null): void => {
    setDraft(wanted);
    stage.previewHour(wanted);
  };
  const commit = (wanted: number): void => {
    session.send((commands) => commands.setTimeOfDay({ hour: wanted }));
    preview(null);
  };

  return (
    <Drawer title="Time of day">
      <div class="field hour">
        <input
          type="range"
          aria-label="Hour"
          aria-valuetext={clockOf(hour)}
          min={0}
          max={23.75}
          step={0.25}
          value={hour}
          onInput={(event) => preview(event.currentTarget.valueAsNumber)}
          onChange={(event) => commit(event.currentTarget.valueAsNumber)}
          onPointerUp={() => setTimeout(() => preview(null))}
        />
        <output>{clockOf(hour)}</output>
      </div>
      <div class="choices">
        {Object.entries(usualHours).map(([name, usual]) => (
          <button key={name} type="button" onClick={() => commit(usual)}>
            {name}
          </button>
        ))}
      </div>
      <p>
        It changes for every player.
        {game.dayMinutes > 0 && ` Time goes on from there, and a day takes ${game.dayMinutes} minutes.`}
      </p>
    </Drawer>
  );
}
