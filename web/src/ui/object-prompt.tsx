import type { JSX } from "preact";
import type { Prompt } from "trowel";
import { keyFor } from "../input/bindings.ts";
import { usesTouch } from "../input/pointer.ts";
import type { Pixel } from "../pixel.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { HealthBar } from "./health-bar.tsx";
import { spaced } from "./words.ts";

interface Props {
  session: Session;
  stage: Stage;
}

const mostTraitsShown = 6;

/** To a mouse it only names the key, so that the piece behind it can still be clicked. */
function Choice({ session, stage, label, control }: Props & Prompt["choices"][number]): JSX.Element {
  const key =
    (control === "use" && stage.viewer.isOnFoot.value && keyFor(session, "fly_up")) || keyFor(session, control);
  // A second finger, beside one on the stick, makes no click.
  return usesTouch.value ? (
    <button type="button" onPointerUp={() => session.attempt((client) => client.work(control))}>
      {label}
    </button>
  ) : (
    <p>
      {key !== "" && <kbd>{key}</kbd>} {label}
    </p>
  );
}

/** On the piece at hand, what can be done with it. On whatever is pointed at, its health and its traits. */
export function ObjectPrompt({ session, stage, prompt }: Props & { prompt: Prompt & Pixel }): JSX.Element | null {
  const choices = prompt.choices.filter(({ isAllowed }) => isAllowed);
  if ((choices.length + prompt.traits.length === 0 && !prompt.health) || session.state.value.ghost !== null) {
    return null;
  }
  const isDoor = choices.some(({ verb }) => verb === "");
  return (
    <div
      class={`object-prompt panel${isDoor ? " door-prompt" : ""}`}
      style={{ "--x": `${prompt.x}px`, "--y": `${prompt.y}px` }}
    >
      {prompt.health && (
        <div class="titled">
          {prompt.label}
          <HealthBar {...prompt.health} />
        </div>
      )}
      {prompt.traits.length > 0 && (
        <dl>
          {prompt.traits.slice(0, mostTraitsShown).map(({ name, value }) => (
            <div key={name}>
              <dt>{spaced(name)}</dt>
              <dd dir="auto">{value.toLocaleString("en")}</dd>
            </div>
          ))}
        </dl>
      )}
      {choices.map((choice) => (
        <Choice key={choice.control} session={session} stage={stage} {...choice} />
      ))}
    </div>
  );
}
