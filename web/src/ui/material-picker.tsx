import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { recall, remember } from "../preferences.ts";
import { SamplesExhibit } from "../scene/samples-exhibit.ts";
import type { Stage } from "../scene/stage.ts";
import { recipeOf } from "../scene/textures/recipes.ts";
import { roving } from "./controls/roving.ts";
import { prefersReducedMotion } from "./reduced-motion.ts";
import { useShowcase } from "./use-showcase.ts";
import { spaced } from "./words.ts";

interface Props {
  stage: Stage;
  names: string[];
  /** Undefined while no one material is chosen. */
  value: string | undefined;
  /** Of every sample, while they are not tinted. */
  color: number;
  /** `tint` is the colour that suits the material, or null while samples are not tinted. */
  onChange: (material: string, tint: number | null) => void;
}

/** As samples.css lays them out. */
const columns = 8;

const isTinting = signal(recall("materials").isTinting !== false);

export function setTinting(isOn: boolean): void {
  isTinting.value = isOn;
  remember("materials", { isTinting: isOn });
}

/** A colour that suits a material. */
function tintOf(material: string): number {
  return recipeOf(material).tint;
}

function labelOf(material: string): string {
  return spaced(material).replace(/^./, (initial) => initial.toUpperCase());
}

/** A button for each material, with a sample of it. */
export function MaterialPicker({ stage, names, value, color, onChange }: Props): JSX.Element {
  const { looks } = stage.world;
  const grid = useRef<HTMLFieldSetElement>(null);
  const exhibit = useMemo(() => new SamplesExhibit(looks), [looks]);
  const sharedColor = isTinting.value ? null : color;
  const update = (): void => {
    exhibit.isStill = prefersReducedMotion.value;
    exhibit.samples = [...(grid.current?.querySelectorAll("button") ?? [])].map((element) => ({
      material: element.value,
      color: sharedColor ?? tintOf(element.value),
      element,
    }));
  };
  const holder = useShowcase(looks, exhibit, update, [names.join(), sharedColor, prefersReducedMotion.value]);
  return (
    <fieldset ref={grid} class="material-picker" aria-label="Materials" {...roving(columns)}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          value={name}
          tabIndex={name === (value ?? names[0]) ? 0 : -1}
          aria-label={labelOf(name)}
          aria-pressed={name === value}
          data-tip={labelOf(name)}
          onClick={() => onChange(name, isTinting.value ? tintOf(name) : null)}
        />
      ))}
      <div class="material-caption">
        <span>{value === undefined ? "" : labelOf(value)}</span>
        <label class="sample-option" data-tip="Show and give each material a colour that suits it">
          <input
            type="checkbox"
            checked={isTinting.value}
            onChange={(event) => setTinting(event.currentTarget.checked)}
          />
          Tint
        </label>
      </div>
      <div ref={holder} class="showcase" />
    </fieldset>
  );
}
