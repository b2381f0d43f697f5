import { AlignCenterVertical, AlignEndVertical, AlignStartVertical } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Alignment } from "trowel";
import type { Session } from "../session.ts";
import { axes } from "./controls/axes.ts";
import { Switch } from "./controls/switch.tsx";

const sides = [
  { side: "low", words: "low sides", icon: <AlignStartVertical /> },
  { side: "middle", words: "middles", icon: <AlignCenterVertical /> },
  { side: "high", words: "high sides", icon: <AlignEndVertical /> },
] as const;

const ways = [
  { label: "Together", tip: "Line them up within their bounds", options: {} },
  { label: "To last", tip: "Line them up with the one that was clicked last", options: { keepsActive: true } },
  { label: "Spread", tip: "Space them evenly between the first and the last", options: { distributes: true } },
] satisfies { label: string; tip: string; options: Partial<Alignment> }[];

/** Each button shows what it would do while it is pointed at or has the focus. */
export function AlignForm({ session }: { session: Session }): JSX.Element {
  const [way, setWay] = useState<Partial<Alignment>>(ways[0]?.options ?? {});
  const drop = (): void => session.act((client) => client.dropSuggestion());
  useEffect(() => drop, []);

  const aligning = (alignment: Alignment) => {
    const show = (): void => session.act((client) => client.suggestAlignment(alignment));
    const onClick = (): void => session.work("Aligning", (client) => client.align(alignment));
    return { onClick, onPointerEnter: show, onFocus: show, onPointerLeave: drop, onBlur: drop };
  };

  return (
    <div class="action-form align-form">
      <div class="field quiet">
        {ways.map(({ label, tip, options }) => (
          <button
            key={label}
            type="button"
            data-tip={tip}
            aria-pressed={way === options}
            onClick={() => setWay(options)}
          >
            {label}
          </button>
        ))}
      </div>
      {axes.map(({ axis, name }) => (
        <div key={name} class="field">
          <span>Along {name}</span>
          {sides.map(({ side, words, icon }) => {
            const label = `${way.distributes ? "Spread" : "Align"} ${words} along ${name}`;
            return (
              <button
                key={side}
                type="button"
                class={`along ${name}`}
                aria-label={label}
                data-tip={label}
                {...aligning({ ...way, axis, side })}
              >
                {icon}
              </button>
            );
          })}
        </div>
      ))}
      <Switch
        tip="Go by the axes of the object that was clicked last, not the world's"
        checked={session.settings.value.localAxes}
        onChange={(localAxes) => session.changeSettings({ localAxes })}
      >
        Along its own axes
      </Switch>
    </div>
  );
}
