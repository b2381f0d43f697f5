import type { Group } from "three";
import type { Drawing } from "../index.ts";
import { DrawingView } from "./drawing.ts";
import type { Looks } from "./looks.ts";
import { sample } from "./markings.ts";
import { recipeOf } from "./textures/recipes.ts";

/** Shows a drawing apart from the world, as in a palette or a preview. It may go into any scene. */
export interface Sample {
  readonly group: Group;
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
  return { group: view.group, show: (drawing) => view.show(drawing, sample) };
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
