import type { JSX } from "preact";
import type { Settings } from "trowel";
import type { Session } from "../session.ts";
import { ShapeIcon, shapes } from "./shapes.tsx";
import { cssOf } from "./words.ts";

const swatches = {
  Stone: 0xa3a2a5,
  Chalk: 0xf2efe6,
  Slate: 0x3d4452,
  Timber: 0x8a5a36,
  Red: 0xcf4436,
  Orange: 0xf08a2c,
  Yellow: 0xf5cd3b,
  Green: 0x46a04f,
  Blue: 0x3478d4,
  Violet: 0x8b5cc9,
};

/** What the build tool places. */
export function BuildPanel({ session }: { session: Session }): JSX.Element {
  const { settings } = session.state.value;
  const change = (changes: Partial<Settings>): void => session.attempt((client) => client.changeSettings(changes));
  return (
    <section class="panel row" aria-label="Part to build">
      <div class="group shapes quiet">
        {shapes.map(({ shape, label, path }) => (
          <button key={shape} type="button" aria-pressed={settings.shape === shape} onClick={() => change({ shape })}>
            <ShapeIcon path={path} />
            {label}
          </button>
        ))}
      </div>
      <div class="group">
        <div class="swatches">
          {Object.entries(swatches).map(([name, color]) => (
            <button
              key={name}
              type="button"
              title={name}
              style={{ background: cssOf(color) }}
              aria-pressed={settings.color === color}
              onClick={() => change({ color })}
            />
          ))}
        </div>
        <input
          type="color"
          title="Any colour"
          value={cssOf(settings.color)}
          onInput={(event) => change({ color: Number.parseInt(event.currentTarget.value.slice(1), 16) })}
        />
      </div>
    </section>
  );
}
