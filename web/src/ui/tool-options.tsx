import { Crosshair, Magnet, RotateCw, Undo2, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Control, Settings, Tool } from "trowel";
import { keyFor } from "../input/bindings.ts";
import { usesTouch } from "../input/pointer.ts";
import type { Session } from "../session.ts";
import { axes } from "./controls/axes.ts";
import { IconButton } from "./controls/icon-button.tsx";
import { Switch } from "./controls/switch.tsx";
import { NumberField } from "./controls/text-field.tsx";
import { MirrorButtons } from "./selection-actions.tsx";

interface Props {
  session: Session;
}

type SwitchName = {
  [Name in keyof Settings]-?: Settings[Name] extends boolean | undefined ? Name : never;
}[keyof Settings];

const increments = {
  buildIncrement: { label: "Build increment", usual: [0, 0.25, 0.5, 1, 2] },
  dragIncrement: { label: "Move increment", usual: [0, 0.25, 0.5, 1, 2] },
  turnIncrement: { label: "Turn increment", usual: [0, 5, 15, 45, 90] },
};

const verbs: Partial<Record<Tool, string>> = { translate: "Move", turn: "Turn", resize: "Grow" };

/** The bar over the toolbar, with what the present tool for parts or selections can be told. */
export function ToolOptions({
  session,
  tool,
  allowsParts,
}: Props & { tool: Tool; allowsParts: boolean }): JSX.Element | null {
  const { partCount, pieceCount } = session.selection.value;
  const count = partCount + pieceCount;
  const verb = verbs[tool];
  const hasFreePieces = session.game.value?.palette.some(({ slot }) => slot === "free");
  if (tool === "extend") {
    return (
      <section class="panel row options" aria-label="Tool options">
        <Setting
          session={session}
          name="closesGaps"
          label="Leave no gap"
          tip="At an angle, go on until all of the face has arrived"
        />
      </section>
    );
  }
  if (
    ["pipette", "measure", "pivot"].includes(tool) ||
    (tool === "select" && (count === 0 || !(allowsParts || hasFreePieces)))
  ) {
    return null;
  }
  return (
    <section class="panel row options" aria-label="Tool options">
      {(allowsParts || hasFreePieces) && tool !== "paint" && <Increments session={session} name={incrementOf(tool)} />}
      {verb !== undefined && <HandleSwitches session={session} tool={tool} allowsParts={allowsParts} />}
      {verb !== undefined && count > 0 && <TypedAmounts session={session} verb={verb} />}
      {verb !== undefined && count > 0 && <PivotButton session={session} />}
      {(tool === "build" || tool === "paste" || tool === "select") && <Turns session={session} />}
      {tool === "paste" && <PasteOptions session={session} />}
      {tool === "paint" && (
        <div class="group">
          <Setting session={session} name="paintsColor" label="Colour" tip="Paint the colour" />
          <Setting
            session={session}
            name="paintsMaterial"
            label="Material"
            tip="Paint the material, transparency and reflectance"
          />
        </div>
      )}
    </section>
  );
}

function incrementOf(tool: Tool): keyof typeof increments {
  if (tool === "build") {
    return "buildIncrement";
  }
  return tool === "turn" ? "turnIncrement" : "dragIncrement";
}

function Increments({ session, name }: Props & { name: keyof typeof increments }): JSX.Element {
  const { label, usual } = increments[name];
  const value = session.settings.value[name];
  const change = (increment: number): void => session.changeSettings({ [name]: increment });
  return (
    <fieldset class="group quiet increments" aria-label={label} data-tip={label}>
      {usesTouch.value ? <span class="caption">Snap</span> : <Magnet />}
      {usual.map((increment) => (
        <button key={increment} type="button" aria-pressed={value === increment} onClick={() => change(increment)}>
          {increment === 0 ? "Off" : `${increment}${name === "turnIncrement" ? "°" : ""}`}
        </button>
      ))}
      <NumberField label={`${label}, typed`} subject={label} value={value} step={usual[1] ?? 1} onCommit={change} />
    </fieldset>
  );
}

function Setting({ session, name, label, tip }: Props & { name: SwitchName; label: string; tip: string }): JSX.Element {
  return (
    <Switch
      tip={tip}
      checked={session.settings.value[name]}
      onChange={(checked) => session.changeSettings({ [name]: checked })}
    >
      {label}
    </Switch>
  );
}

function HandleSwitches({ session, tool, allowsParts }: Props & { tool: Tool; allowsParts: boolean }): JSX.Element {
  const resizesOne = tool === "resize" && session.selection.value.partCount < 2;
  return (
    <div class="group">
      {allowsParts && !resizesOne && (
        <Setting
          session={session}
          name="localAxes"
          label="Local axes"
          tip="Go by the part's own axes, not the world's"
        />
      )}
      {tool === "resize" && !resizesOne && (
        <Setting
          session={session}
          name="resizeTogether"
          label="As one"
          tip="Scale the whole selection, instead of growing each part"
        />
      )}
      <Setting
        session={session}
        name="stopAtContact"
        label="Stop at contact"
        tip="Go no further than the first thing in the way"
      />
    </div>
  );
}

function TypedAmounts({ session, verb }: Props & { verb: string }): JSX.Element {
  return (
    <div class="group amounts" data-tip={`${verb} by a typed amount`}>
      {axes.map(({ axis, name }) => (
        <span key={axis} class={`axis ${name}`} data-axis={name}>
          <NumberField
            label={`${verb} by ${name}`}
            value={null}
            placeholder="by"
            isSigned
            onCommit={(amount) => session.work("Changing", (client) => client.adjust(axis, amount))}
          />
        </span>
      ))}
    </div>
  );
}

function PivotButton({ session }: Props): JSX.Element {
  const isMoved = session.state.value.pivot !== null;
  return (
    <div class="group">
      <IconButton
        label={isMoved ? "Put the pivot back in the middle" : "Move the pivot"}
        caption="Pivot"
        icon={<Crosshair />}
        pressed={isMoved}
        onClick={() => session.act((client) => (isMoved ? client.setPivot(null) : client.setTool("pivot")))}
      />
    </div>
  );
}

function Turns({ session }: Props): JSX.Element {
  const working = (control: Control) => ({
    keys: keyFor(session, control),
    repeats: true,
    onClick: () => session.attempt((client) => client.work(control)),
  });
  return (
    <div class="group">
      <IconButton label="Turn a quarter" caption="Turn" icon={<RotateCw class="flipped" />} {...working("rotate")} />
      <IconButton label="Tilt a quarter" caption="Tilt" icon={<Undo2 class="tipped" />} {...working("tilt")} />
    </div>
  );
}

function PasteOptions({ session }: Props): JSX.Element {
  return (
    <div class="group">
      <span class="caption">Mirror</span>
      <MirrorButtons session={session} />
      {!usesTouch.value && (
        <IconButton
          label="Stop pasting"
          keys="Esc"
          icon={<X />}
          onClick={() => session.act((client) => client.backOut())}
        />
      )}
    </div>
  );
}
