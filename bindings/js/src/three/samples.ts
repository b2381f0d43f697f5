import type { Group } from "three";
import type { Drawing } from "../index.ts";
import { DrawingView } from "./drawing.ts";
import type { Looks } from "./looks.ts";
import { sample } from "./markings.ts";
import { recipeOf } from "./textures/recipes.ts";

/** Shows a drawing apart from the world, as in a palette or a preview. It may go into any scene. */
export interface Sample {
  readonly group: Group;
  /** An empty drawing frees what the last one took. */
  show(drawing: Drawing): void;
}

export interface MaterialLook {
  name: string;
  /** A colour that suits it. */
  tint: number;
  /** Whether it is seen through, as glass is. */
  isClear: boolean;
  /** Its texture is made when it is first shown, in tens of milliseconds, unless `prepare` has done that before. */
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
