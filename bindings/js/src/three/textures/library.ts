import {
  Color,
  DataArrayTexture,
  DataTexture,
  type IUniform,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  Vector3,
  type WebGLRenderer,
} from "three";
import { bake, type Level, texels } from "./bake.ts";
import { type Recipe, tileOf } from "./recipe.ts";
import { recipeOf } from "./recipes.ts";

/** Every material's look, by its number: a layer of one array texture, and a row in each of three tables. */
export class TextureLibrary {
  readonly recipes: Recipe[];
  readonly uniforms: Record<string, IUniform>;

  private readonly texture: DataArrayTexture;
  private readonly baked: { layer: number; levels: Level[] }[] = [];
  /** How many of those each WebGL context has been sent. */
  private readonly sentCounts = new WeakMap<object, number>();

  constructor(materialNames: string[]) {
    this.recipes = materialNames.map(recipeOf);
    this.texture = emptyLayers(materialNames.length);
    this.uniforms = {
      tiles: { value: this.texture },
      layouts: { value: new Float32Array(this.recipes.flatMap(layoutOf)) },
      finishes: { value: new Float32Array(this.recipes.flatMap(finishOf)) },
      accents: { value: new Float32Array(this.recipes.flatMap(accentOf)) },
    };
  }

  dispose(): void {
    this.texture.dispose();
  }

  isReady(material: number): boolean {
    return this.recipes[material]?.texel === undefined || this.baked.some(({ layer }) => layer === material);
  }

  /** Bakes a material's layer the first time that it is wanted, so a page pays only for what it shows. */
  prepare(material: number): void {
    const recipe = this.recipes[material];
    if (recipe?.texel !== undefined && !this.isReady(material)) {
      this.baked.push({ layer: material, levels: bake(recipe.texel, tileOf(recipe)) });
    }
  }

  /** Gives a renderer the layers that it lacks. */
  sendTo(renderer: WebGLRenderer): void {
    // A renderer makes its properties anew when its context is restored, and then it lacks them all.
    const context = renderer.properties;
    for (const { layer, levels } of this.baked.slice(this.sentCounts.get(context) ?? 0)) {
      for (const [index, { size, bytes }] of levels.entries()) {
        const source = new DataTexture(new Uint8Array(bytes.buffer), size, size);
        renderer.copyTextureToTexture(source, this.texture, null, new Vector3(0, 0, layer), 0, index);
      }
    }
    this.sentCounts.set(context, this.baked.length);
  }
}

function emptyLayers(count: number): DataArrayTexture {
  const texture = new DataArrayTexture(null, texels, texels, count);
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.anisotropy = 4;
  // Together these set room aside for every level, and fill none.
  texture.generateMipmaps = true;
  texture.mipmapsAutoUpdate = false;
  texture.source.dataReady = false;
  texture.needsUpdate = true;
  return texture;
}

function layoutOf(recipe: Recipe): number[] {
  return [tileOf(recipe), recipe.hasGrain, recipe.hasJoints, recipe.texel !== undefined].map((value) =>
    Number(value ?? 0),
  );
}

function finishOf({ gloss = 0, metalness = 0, glow = 0, clarity = 0 }: Recipe): number[] {
  return [gloss, metalness, glow, clarity];
}

function accentOf({ accent = 0, accentGlow = 0 }: Recipe): number[] {
  return [...new Color(accent), accentGlow];
}
