import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { spaced } from "trowel/internal";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { NumberField } from "./controls/text-field.tsx";
import { Inspector } from "./inspector.tsx";
import { type Editing, LookFields, ShapeFields, SwitchFields, TripleField } from "./part-fields.tsx";
import { Preview } from "./preview.tsx";

interface Props {
  session: Session;
  stage: Stage;
}

function editingOfSettings(session: Session): Editing {
  const change: Editing["change"] = (changes) => session.changeSettings(changes);
  return { values: session.settings.value, change, tryOut: change, drop: () => {} };
}

/** What the build tool places. */
export function BuildSettings({ session, stage }: Props): JSX.Element {
  const settings = session.settings.value;
  const editing = editingOfSettings(session);
  const sample = useMemo(() => session.client.drawSample(), [settings]);
  return (
    <Inspector title="Build Settings" summary={spaced(settings.shape)}>
      <Preview stage={stage} drawing={sample} />
      <ShapeFields editing={editing} />
      <TripleField editing={editing} name="size" label="Size" step={settings.buildIncrement || 0.5} />
      <div class="field grid" data-tip="The step that the ghost snaps by; 0 is none">
        <span>Grid</span>
        <NumberField
          label="Grid increment"
          value={settings.buildIncrement}
          step={0.25}
          onCommit={(increment) => session.changeSettings({ buildIncrement: increment })}
        />
        <span class="caption">{settings.buildIncrement === 0 ? "No snapping" : "between snaps"}</span>
      </div>
      <SwitchFields editing={editing} />
      <LookFields editing={editing} stage={stage} />
    </Inspector>
  );
}

/** The same settings, as far as paint gives them. */
export function PaintSettings({ session, stage }: Props): JSX.Element {
  return (
    <Inspector title="Paint" summary={spaced(session.settings.value.material)}>
      <LookFields editing={editingOfSettings(session)} stage={stage} />
    </Inspector>
  );
}
