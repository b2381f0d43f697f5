import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Properties, Triple } from "trowel";
import type { Stage } from "../scene/stage.ts";
import { axes } from "./controls/axes.ts";
import { Switch } from "./controls/switch.tsx";
import { NumberField } from "./controls/text-field.tsx";
import { MaterialPicker, tintOf } from "./material-picker.tsx";
import { ShapeIcon, shapes } from "./shapes.tsx";
import { cssOf } from "./words.ts";

// A control for each of a part's properties, for the settings and for a selection alike.

export interface Editing {
  /** What is left out is mixed. */
  values: Partial<Properties>;
  change(changes: Partial<Properties>): void;
  /** Whether a slider changes its value as it moves. Otherwise that is one edit, when it is let go. */
  isLive: boolean;
}

type NameOf<Value> = { [Name in keyof Properties]: Properties[Name] extends Value ? Name : never }[keyof Properties];

interface FieldProps<Value> {
  editing: Editing;
  name: NameOf<Value>;
  label: string;
}

const usualColor = "#a3a2a5";

const swatches = {
  Stone: usualColor,
  Chalk: "#f2efe6",
  Slate: "#3d4452",
  Timber: "#8a5a36",
  Red: "#cf4436",
  Orange: "#f08a2c",
  Yellow: "#f5cd3b",
  Green: "#46a04f",
  Blue: "#3478d4",
  Violet: "#8b5cc9",
};

export function ShapeFields({ editing: { values, change } }: { editing: Editing }): JSX.Element {
  const isBlock = values.type === "block";
  const choices = (name: "type" | "shape", chosen: string | undefined): JSX.Element[] =>
    shapes
      .filter(({ shape, isType }) => shape === "block" || isType === (name === "type"))
      .map((choice) => (
        <button
          key={choice.shape}
          type="button"
          data-tip={choice.label}
          data-keys={shapes.indexOf(choice) + 1}
          aria-label={choice.label}
          aria-pressed={choice.shape === chosen}
          onClick={() => change({ [name]: choice.shape })}
        >
          <ShapeIcon path={choice.path} />
        </button>
      ));
  return (
    <div class="shape-fields">
      <fieldset class="choices">
        <legend>Type</legend>
        {choices("type", values.type)}
      </fieldset>
      <fieldset class="choices" disabled={!isBlock}>
        <legend>Shape</legend>
        {choices("shape", isBlock || values.type === undefined ? values.shape : "block")}
      </fieldset>
    </div>
  );
}

export function TripleField({ editing, name, label, step }: FieldProps<Triple> & { step: number }): JSX.Element {
  const unchanged: Triple = [null, null, null];
  return (
    <div class="field">
      <span>{label}</span>
      {axes.map(({ axis, name: axisName }) => (
        <span key={axis} class={`axis ${axisName}`} data-axis={axisName}>
          <NumberField
            label={`${label} ${axisName}`}
            value={editing.values[name]?.[axis] ?? null}
            step={step}
            isSigned={name !== "size"}
            onCommit={(value) => editing.change({ [name]: unchanged.with(axis, value) })}
          />
        </span>
      ))}
    </div>
  );
}

/** From 0 to 1. */
export function ShareField({ editing, name, label }: FieldProps<number>): JSX.Element {
  const [draft, setDraft] = useState<number | null>(null);
  const value = draft ?? editing.values[name];
  const change = (share: number): void => {
    setDraft(null);
    editing.change({ [name]: share });
  };
  return (
    <div class="field share">
      <span>{label}</span>
      <input
        type="range"
        class={value === undefined ? "mixed" : ""}
        aria-label={label}
        min={0}
        max={1}
        step={0.01}
        value={value ?? 0}
        onInput={({ currentTarget }) => {
          setDraft(currentTarget.valueAsNumber);
          if (editing.isLive) {
            editing.change({ [name]: currentTarget.valueAsNumber });
          }
        }}
        onChange={({ currentTarget }) => change(currentTarget.valueAsNumber)}
      />
      <NumberField label={`${label}, typed`} value={value ?? null} step={0.05} onCommit={change} />
    </div>
  );
}

export function SwitchField({ editing, name, label, tip }: FieldProps<boolean> & { tip: string }): JSX.Element {
  return (
    <Switch tip={tip} checked={editing.values[name]} onChange={(checked) => editing.change({ [name]: checked })}>
      {label}
    </Switch>
  );
}

export function SwitchFields({ editing }: { editing: Editing }): JSX.Element {
  return (
    <div class="switches">
      <SwitchField editing={editing} name="anchored" label="Anchored" tip="It stays where it is put" />
      <SwitchField
        editing={editing}
        name="protected"
        label="Protected"
        tip="Only its builder, and whom they trust, may edit it"
      />
      <SwitchField editing={editing} name="collides" label="Solid" tip="Characters cannot pass through it" />
    </div>
  );
}

export function ColorField({ editing: { values, change, isLive } }: { editing: Editing }): JSX.Element {
  return (
    <fieldset class="swatches" aria-label="Colour">
      {Object.entries(swatches).map(([name, color]) => (
        <button
          key={name}
          type="button"
          aria-label={name}
          data-tip={name}
          style={{ background: color }}
          aria-pressed={values.color === color}
          onClick={() => change({ color })}
        />
      ))}
      <input
        type="color"
        class={values.color === undefined ? "mixed" : ""}
        aria-label="Any colour"
        data-tip={values.color === undefined ? "Mixed colours" : `Any colour; now ${values.color}`}
        value={values.color ?? usualColor}
        onInput={({ currentTarget }) => isLive && change({ color: currentTarget.value })}
        onChange={({ currentTarget }) => change({ color: currentTarget.value })}
      />
    </fieldset>
  );
}

/** A tinted sample brings its colour along, unless the player has chosen one of their own. */
export function MaterialField({ editing: { values, change }, stage }: { editing: Editing; stage: Stage }): JSX.Element {
  const { material, color } = values;
  const isOwnColor = color !== usualColor && (material === undefined || color !== cssOf(tintOf(material)));
  return (
    <MaterialPicker
      stage={stage}
      names={stage.world.looks.materialNames}
      value={material}
      color={Number.parseInt((color ?? usualColor).slice(1), 16)}
      onChange={(chosen, tint) =>
        change({ material: chosen, ...(tint === null || isOwnColor ? {} : { color: cssOf(tint) }) })
      }
    />
  );
}

/** All that paint gives. */
export function LookFields({ editing, stage }: { editing: Editing; stage: Stage }): JSX.Element {
  return (
    <>
      <ColorField editing={editing} />
      <MaterialField editing={editing} stage={stage} />
      <ShareField editing={editing} name="transparency" label="Transparency" />
      <ShareField editing={editing} name="reflectance" label="Reflectance" />
    </>
  );
}
