import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { spaced } from "trowel/internal";
import { prefersReducedMotion } from "../media.ts";
import { recall, remember } from "../preferences.ts";
import { SamplesScene } from "../scene/samples-scene.ts";
import type { Stage } from "../scene/stage.ts";
import { roving } from "./controls/roving.ts";
import { useShowcase } from "./use-showcase.ts";

interface Props {
  stage: Stage;
  /** Undefined while no one material is chosen. */
  value: string | undefined;
  /** Of every sample, while they are not tinted. */
  color: number;
  /** `tint` is the colour that suits the material, or null while samples are not tinted. */
  onChange: (material: string, tint: number | null) => void;
}

const isTinting = signal(recall("materials").isTinting !== false);

export function setTinting(isOn: boolean): void {
  isTinting.value = isOn;
  remember("materials", { isTinting: isOn });
}

function labelOf(material: string): string {
  return spaced(material).replace(/^./, (initial) => initial.toUpperCase());
}

/** A button for each material, with a sample of it. */
export function MaterialPicker({ stage, value, color, onChange }: Props): JSX.Element {
  const { materials } = stage.world;
  const grid = useRef<HTMLFieldSetElement>(null);
  const previewScene = useMemo(() => new SamplesScene(materials), [materials]);
  const sharedColor = isTinting.value ? null : color;
  const update = (): void => {
    previewScene.isStill = prefersReducedMotion.value;
    previewScene.samples = [...(grid.current?.querySelectorAll("button") ?? [])].map((element, material) => ({
      material,
      color: sharedColor,
      element,
    }));
  };
  const holder = useShowcase(stage.world, previewScene, update, [sharedColor, prefersReducedMotion.value]);
  return (
    <fieldset ref={grid} class="material-picker" aria-label="Materials" {...roving}>
      {materials.map(({ name, tint }) => (
        <button
          key={name}
          type="button"
          value={name}
          tabIndex={name === (value ?? materials[0]?.name) ? 0 : -1}
          aria-label={labelOf(name)}
          aria-pressed={name === value}
          data-tip={labelOf(name)}
          onClick={() => onChange(name, isTinting.value ? tint : null)}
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
