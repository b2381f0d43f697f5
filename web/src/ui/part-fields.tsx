import type { JSX } from "preact";
import type { Axis, Properties, Triple } from "trowel";
import { cssColor } from "trowel/internal";
import type { Stage } from "../scene/stage.ts";
import { axes } from "./controls/axes.ts";
import { roving } from "./controls/roving.ts";
import { ShareSlider } from "./controls/share-slider.tsx";
import { Switch } from "./controls/switch.tsx";
import { NumberField } from "./controls/text-field.tsx";
import { MaterialPicker, setTinting } from "./material-picker.tsx";
import { ShapeIcon, shapes } from "./shapes.tsx";

// A control for each of a part's properties, for the settings and for a selection alike.

export interface Editing {
  /** What is left out is mixed. */
  values: Partial<Properties>;
  change(changes: Partial<Properties>): void;
  /** For each step of a slider or a held key, before `change` or `drop` is called as it is let go. */
  tryOut(changes: Partial<Properties>): void;
  drop(): void;
}

type NameOf<Value> = { [Name in keyof Properties]-?: Properties[Name] extends Value ? Name : never }[keyof Properties];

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

interface AxesProps {
  label: string;
  values: Triple | undefined;
  step: number;
  onCommit(axis: Axis, value: number): void;
  onTry?(axis: Axis, value: number): void;
  onDrop?(): void;
}

export function AxesField({ label, values, step, onCommit, onTry, onDrop }: AxesProps): JSX.Element {
  return (
    <div class="field">
      <span>{label}</span>
      {axes.map(({ axis, name }) => (
        <span key={axis} class={`axis ${name}`} data-axis={name}>
          <NumberField
            label={`${label} ${name}`}
            value={values?.[axis] ?? null}
            step={step}
            isSigned={label !== "Size"}
            onCommit={(value) => onCommit(axis, value)}
            onTry={(value) => onTry?.(axis, value)}
            onDrop={onDrop}
          />
        </span>
      ))}
    </div>
  );
}

export function TripleField({ editing, name, label, step }: FieldProps<Triple> & { step: number }): JSX.Element {
  const unchanged: Triple = [null, null, null];
  return (
    <AxesField
      label={label}
      values={editing.values[name]}
      step={step}
      onCommit={(axis, value) => editing.change({ [name]: unchanged.with(axis, value) })}
      onTry={(axis, value) => editing.tryOut({ [name]: unchanged.with(axis, value) })}
      onDrop={editing.drop}
    />
  );
}

export function ShareField({ editing, name, label }: FieldProps<number>): JSX.Element {
  return (
    <ShareSlider
      label={label}
      value={editing.values[name]}
      onCommit={(share) => editing.change({ [name]: share })}
      onTry={(share) => editing.tryOut({ [name]: share })}
      onDrop={editing.drop}
    />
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

export function ColorField({ editing: { values, change, tryOut } }: { editing: Editing }): JSX.Element {
  const tabStop = Object.values(swatches).find((color) => color === values.color) ?? usualColor;
  const choose = (color: string): void => {
    // The samples then show the player's own colour, and leave it alone.
    setTinting(false);
    change({ color });
  };
  return (
    <fieldset class="swatches" aria-label="Colour" {...roving}>
      {Object.entries(swatches).map(([name, color]) => (
        <button
          key={name}
          type="button"
          aria-label={name}
          data-tip={name}
          tabIndex={color === tabStop ? 0 : -1}
          style={{ background: color }}
          aria-pressed={values.color === color}
          onClick={() => choose(color)}
        />
      ))}
      <input
        type="color"
        class={values.color === undefined ? "mixed" : ""}
        aria-label="Any colour"
        data-tip={values.color === undefined ? "Mixed colours" : `Any colour; now ${values.color}`}
        value={values.color ?? usualColor}
        onInput={({ currentTarget }) => tryOut({ color: currentTarget.value })}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      />
    </fieldset>
  );
}

/** A sample gives what it shows, so a tinted one brings its colour along. */
export function MaterialField({ editing: { values, change }, stage }: { editing: Editing; stage: Stage }): JSX.Element {
  return (
    <MaterialPicker
      stage={stage}
      value={values.material}
      color={Number.parseInt((values.color ?? usualColor).slice(1), 16)}
      onChange={(material, tint) => change({ material, ...(tint === null ? {} : { color: cssColor(tint) }) })}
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
