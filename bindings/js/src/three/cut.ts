import { Layers, type Material, MeshDepthMaterial } from "three";
import { type Extension, extendShader } from "./shaders.ts";

const aboveEverything = 1e9;

/** Vertex GLSL. Heights are from an instance's origin, and whatever holds it may turn only about the vertical. */
export const cutGlsl = /* glsl */ `
  uniform float cutHeight;
  // A face that lies in the cut must not be left to rounding.
  const float cutTolerance = 0.004;

  float cutLevel() {
    return cutHeight - modelMatrix[3].y - instanceMatrix[3].y;
  }

  // How far a part's box reaches from its centre, along each axis of the world.
  vec3 partReach() {
    return 0.5 * (abs(instanceMatrix[0].xyz) + abs(instanceMatrix[1].xyz) + abs(instanceMatrix[2].xyz));
  }
`;

/** What ends at the cut stays whole, and what stands on it goes wholly. */
function clipping(underside: string): Extension {
  const measuring = /* glsl */ `
    #ifdef IS_CUT
      float height = (mat3(instanceMatrix) * position).y;
      overCut = ${underside} > cutLevel() - cutTolerance ? 1.0 : height - cutLevel() - cutTolerance;
    #endif
  `;
  return {
    varyings: "#ifdef IS_CUT\n varying float overCut;\n #endif",
    vertex: { declarations: cutGlsl, after: { begin_vertex: measuring } },
    fragment: { after: { clipping_planes_fragment: "#ifdef IS_CUT\n if (overCut > 0.0) discard;\n #endif" } },
  };
}

export const partClipping = clipping("-partReach().y");
export const modelClipping = clipping("0.0");

/** A height above which nothing is drawn, by the materials that follow it. */
export class Cut {
  readonly uniforms = { cutHeight: { value: aboveEverything } };
  /** Shared by all caps, which no camera sees while there is no cut. */
  readonly capLayers = new Layers();

  private readonly materials: Material[] = [];
  private isOn = false;

  constructor() {
    this.capLayers.disableAll();
  }

  set(height: number | null): void {
    this.uniforms.cutHeight.value = height ?? aboveEverything;
    if (this.isOn !== (height !== null)) {
      this.isOn = !this.isOn;
      this.capLayers.toggle(0);
      for (const material of this.materials) {
        this.switchOver(material);
      }
    }
  }

  /** The material's shader has to have one of the clippings, and this cut's uniforms. */
  follow(material: Material): Material {
    this.materials.push(material);
    this.switchOver(material);
    return material;
  }

  makeShadowMaterial(clipping: Extension): Material {
    const material = new MeshDepthMaterial();
    extendShader(material, clipping, this.uniforms);
    return this.follow(material);
  }

  /** A shader that may discard is slower even when it does not, so there are two. three.js keeps both. */
  private switchOver(material: Material): void {
    material.defines = { ...material.defines, IS_CUT: this.isOn };
    material.needsUpdate = true;
  }
}
