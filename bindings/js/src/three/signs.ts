import {
  DataArrayTexture,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  LinearFilter,
  LinearMipmapLinearFilter,
  type Material,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { PlacedSign } from "../values.ts";
import type { Cut } from "./cut.ts";
import { discard } from "./instanced.ts";
import type { Lighting } from "./lighting.ts";
import { type Extension, extendShader } from "./shaders.ts";
import { aspectOf, type Lettering, letteringOf, placeOfText, signPixels } from "./sign-text.ts";

const bytesPerLayer = 4 * signPixels.width * signPixels.height;
/** Any more wait for the next frame. */
const mostLetteredAtOnce = 2;

const signExtension: Extension = {
  varyings: "varying vec3 onSign; varying float overCut;",
  vertex: {
    declarations: "attribute float layer; uniform float cutHeight;",
    after: {
      begin_vertex: /* glsl */ `
        onSign = vec3(0.5 + 0.5 * position.x, 0.5 - 0.5 * position.y, layer);
        overCut = (modelMatrix * instanceMatrix * vec4(position, 1.0)).y - cutHeight;
      `,
    },
  },
  fragment: {
    declarations: "uniform highp sampler2DArray lettering;",
    after: {
      // Where there is no ink the texture is black, which filtering mixes in as it does the lack of opacity.
      color_fragment: /* glsl */ `
        vec4 ink = texture(lettering, onSign);
        diffuseColor = vec4(ink.rgb / max(ink.a, 0.01), overCut > 0.004 ? 0.0 : ink.a);
      `,
      // A little of its own, so that it can be read in the dark.
      emissivemap_fragment: "totalEmissiveRadiance = 0.15 * diffuseColor.rgb;",
    },
  },
};

interface Layer {
  index: number;
  shares: Lettering["shares"];
}

function keyOf(sign: PlacedSign): string {
  return `${sign.color} ${aspectOf(sign)} ${sign.text}`;
}

/** Every sign in one draw call, and the selected ones in another. Signs that are alike share a layer of a texture. */
export class SignsView {
  readonly group = new Group();
  /** For the holder that a drag moves. */
  readonly selected = new Group();
  private readonly lettering = {
    value: new DataArrayTexture(new Uint8Array(), signPixels.width, signPixels.height, 0),
  };
  private readonly layers = new Map<string, Layer>();
  private readonly material: Material;
  private signs: PlacedSign[] = [];
  private isComplete = true;

  constructor(lighting: Lighting, cut: Cut) {
    const material = new MeshLambertMaterial({ transparent: true, depthWrite: false, polygonOffset: true });
    material.setValues({ polygonOffsetFactor: -1, polygonOffsetUnits: -4 });
    extendShader(material, signExtension, { ...cut.uniforms, lettering: this.lettering });
    this.material = lighting.follow(material);
  }

  /** Whether some signs are waiting for the next call of `show`. */
  get isBehind(): boolean {
    return !this.isComplete;
  }

  /** Null keeps the signs as they are. True if what shows has changed. */
  show(signs: PlacedSign[] | null): boolean {
    if (this.isComplete && (signs === null || signs.length + this.signs.length === 0)) {
      return false;
    }
    this.signs = signs ?? this.signs;
    const wanted = new Map(this.signs.map((sign) => [keyOf(sign), sign]));
    const missing = [...wanted].filter(([key]) => !this.layers.has(key));
    for (const [key, sign] of missing.slice(0, mostLetteredAtOnce)) {
      this.letter(key, sign, this.freeLayer(wanted));
    }
    this.isComplete = missing.length <= mostLetteredAtOnce;

    for (const holder of [this.group, this.selected]) {
      discard([...holder.children] as InstancedMesh[]);
      this.fill(
        holder,
        this.signs.filter((sign) => sign.selected === (holder === this.selected)),
      );
    }
    return true;
  }

  dispose(): void {
    this.lettering.value.dispose();
    this.material.dispose();
  }

  private freeLayer(wanted: Map<string, PlacedSign>): number {
    if (this.layers.size < this.lettering.value.image.depth) {
      return this.layers.size;
    }
    for (const [key, { index }] of this.layers) {
      if (!wanted.has(key)) {
        this.layers.delete(key);
        return index;
      }
    }
    this.grow(2 ** Math.ceil(Math.log2(wanted.size)));
    return this.layers.size;
  }

  private grow(depth: number): void {
    const old = this.lettering.value;
    const bytes = new Uint8Array(depth * bytesPerLayer);
    bytes.set(old.image.data ?? []);
    old.dispose();
    this.lettering.value = Object.assign(new DataArrayTexture(bytes, signPixels.width, signPixels.height, depth), {
      generateMipmaps: true,
      minFilter: LinearMipmapLinearFilter,
      magFilter: LinearFilter,
      anisotropy: 4,
      colorSpace: SRGBColorSpace,
    });
    for (const { index } of this.layers.values()) {
      this.lettering.value.addLayerUpdate(index);
    }
  }

  private letter(key: string, sign: PlacedSign, index: number): void {
    const { canvas, shares } = letteringOf(sign);
    const texture = this.lettering.value;
    texture.image.data?.set(
      canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [],
      index * bytesPerLayer,
    );
    texture.addLayerUpdate(index);
    texture.needsUpdate = true;
    this.layers.set(key, { index, shares });
  }

  private fill(holder: Group, signs: PlacedSign[]): void {
    const lettered = signs.flatMap((sign) => {
      const layer = this.layers.get(keyOf(sign));
      return layer === undefined ? [] : [{ sign, ...layer }];
    });
    if (lettered[0] === undefined) {
      return;
    }
    const mesh = new InstancedMesh(new PlaneGeometry(2, 2), this.material, lettered.length);
    mesh.geometry.setAttribute(
      "layer",
      new InstancedBufferAttribute(
        Float32Array.from(lettered, ({ index }) => index),
        1,
      ),
    );
    mesh.position.copy(new Vector3(...lettered[0].sign.center));
    for (const [index, { sign, shares }] of lettered.entries()) {
      mesh.setMatrixAt(index, placeOfText(sign, shares, mesh.position));
    }
    // After the glass that it may be written on.
    holder.add(Object.assign(mesh, { receiveShadow: true, renderOrder: 0.5 }));
  }
}
