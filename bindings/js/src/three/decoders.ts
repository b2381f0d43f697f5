// Only a game with models loads this module, and only a compressed model fetches its decoder.

import {
  type CompressedTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RGBAFormat,
  type Texture,
} from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

export type WorkerAddress = (script: string) => string;

/** As an ordinary texture, which the exporter can write. */
function uncompressed(texture: CompressedTexture): Texture {
  const [full] = texture.mipmaps;
  if (full === undefined || (texture.format as number) !== RGBAFormat) {
    return texture;
  }
  const plain = new DataTexture(full.data, full.width, full.height, RGBAFormat, texture.type);
  plain.colorSpace = texture.colorSpace;
  plain.setValues({ generateMipmaps: true, minFilter: LinearMipmapLinearFilter, magFilter: LinearFilter });
  plain.needsUpdate = true;
  return plain;
}

/** It transcodes to plain pixels, since a view does not know the renderers that will draw it, nor what they support. */
class PixelTranscoder extends KTX2Loader {
  private started: Promise<void> | undefined;

  constructor(private readonly addressOf: WorkerAddress) {
    super();
    this.workerConfig = {} as KTX2Loader["workerConfig"];
  }

  override init(): Promise<void> {
    this.started ??= super.init().then(() => {
      this.workerSourceURL = this.addressOf(this.workerSourceURL);
    });
    return this.started;
  }

  override load(...[address, onLoad, ...others]: Parameters<KTX2Loader["load"]>): ReturnType<KTX2Loader["load"]> {
    return super.load(address, (texture) => onLoad?.(uncompressed(texture) as CompressedTexture), ...others);
  }

  override dispose(): void {
    if (this.started !== undefined) {
      super.dispose();
    }
  }
}

/** The decoders of compressed meshes and textures, whose workers all of a game's models share. */
export class Decoders {
  private readonly draco = new DRACOLoader();
  private readonly transcoder: PixelTranscoder;

  constructor(transcoderAddress: WorkerAddress) {
    this.transcoder = new PixelTranscoder(transcoderAddress);
  }

  newLoader(): GLTFLoader {
    return new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(this.draco).setKTX2Loader(this.transcoder);
  }

  dispose(): void {
    this.draco.dispose();
    this.transcoder.dispose();
  }
}
