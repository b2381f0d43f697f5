import { DirectionalLight, Group, HemisphereLight } from "three";
import type { Drawing } from "../index.ts";
import { DrawingView } from "./drawing.ts";
import type { Looks } from "./looks.ts";
import { sample } from "./markings.ts";
import { recipeOf } from "./textures/recipes.ts";

/** Shows a drawing apart from the world, as in a palette or a preview. It may go into any scene. */
export interface Sample {
  readonly group: Group;
  /** Lights that suit it, for a scene that has none. */
  readonly lights: Group;
  /** Replaces what is shown. An empty drawing frees what the last one took. */
  show(drawing: Drawing): void;
}

export interface MaterialLook {
  name: string;
  /** A colour that suits the material. */
  tint: number;
  /** Whether the material is see-through, as glass is. */
  isClear: boolean;
  /**
   * Whether the material's texture has been made. That takes tens of milliseconds when it is first shown, unless
   * `prepare` has done it before.
   */
  isReady(): boolean;
  prepare(): void;
}

export function sampleOf(looks: Looks): Sample {
  const view = new DrawingView(looks);
  const sun = new DirectionalLight("#fff1dc", 2.4);
  sun.position.set(2, 3, 1.5);
  const lights = new Group().add(sun, new HemisphereLight("#dbe8ff", "#c4bda4", 2.2));
  return { group: view.group, lights, show: (drawing) => view.show(drawing, sample) };
}

export function materialLooksOf({ materialNames, textures }: Looks): MaterialLook[] {
  return materialNames.map((name, number) => ({
    name,
    tint: recipeOf(name).tint,
    isClear: recipeOf(name).clarity !== undefined,
    isReady: () => textures.isReady(number),
    prepare: () => textures.prepare(number),
  }));
}
