import type { IUniform, Material } from "three";

interface Additions {
  declarations?: string;
  /** Code to run after the three.js shader chunk of each name. */
  after: Record<string, string>;
}

export interface Extension {
  varyings: string;
  vertex: Additions;
  fragment: Additions;
}

/** Adds our own GLSL to one of three.js's materials, keeping its lights, shadows and fog. Extensions run in order. */
export function extendShader(
  material: Material,
  extensions: Extension | Extension[],
  uniforms: Record<string, IUniform> = {},
): void {
  const key = JSON.stringify(extensions);
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    // Each goes straight after its chunk, and so ahead of those that are there already.
    for (const { varyings, vertex, fragment } of [extensions].flat().reverse()) {
      shader.vertexShader = extended(shader.vertexShader, varyings, vertex);
      shader.fragmentShader = extended(shader.fragmentShader, varyings, fragment);
    }
  };
}

function extended(source: string, varyings: string, { declarations = "", after }: Additions): string {
  let result = source;
  for (const [chunk, code] of Object.entries({ common: `${varyings}\n${declarations}`, ...after })) {
    const line = `#include <${chunk}>`;
    if (!result.includes(line)) {
      throw new Error(`three.js has no shader chunk called ${chunk}`);
    }
    result = result.replace(line, `${line}\n${code}\n`);
  }
  return result;
}

/** As `extendShader`, for a material that may have been extended already. */
export function extendFurther(material: Material, extension: Extension, uniforms: Record<string, IUniform>): void {
  const earlier = material.onBeforeCompile;
  const earlierKey = material.customProgramCacheKey();
  extendShader(material, extension, uniforms);

  const later = material.onBeforeCompile;
  const key = earlierKey + material.customProgramCacheKey();
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    earlier.call(material, shader, renderer);
    later.call(material, shader, renderer);
  };
}
