import type { Texture } from "three";
import type { GLTFLoaderPlugin, GLTFParser } from "three/addons/loaders/GLTFLoader.js";

interface Entry {
  /** Of an image that is within its model's file. */
  bytes: Uint8Array;
  /** Null if the image could not be read. */
  texture: Promise<Texture | null>;
}

/** A kit often has the same atlas in each of its models. This has it decoded and uploaded once. */
export class SharedTextures {
  private readonly entriesByKey = new Map<string, Entry[]>();

  /** For `GLTFLoader.register`. Every kind of image that the loader can read goes through the method that it replaces. */
  readonly plugin = (parser: GLTFParser): GLTFLoaderPlugin => {
    const load = parser.loadTextureImage.bind(parser);
    parser.loadTextureImage = async (textureIndex, imageIndex, loader) => {
      const { images, textures, samplers } = parser.json;
      const { uri, bufferView } = images[imageIndex];
      const bytes = new Uint8Array(uri === undefined ? await parser.getDependency("bufferView", bufferView) : []);
      const key = JSON.stringify([
        uri && parser.options.path + uri,
        bytes.length,
        samplers?.[textures[textureIndex].sampler],
      ]);
      return this.textureFor(key, bytes, () => load(textureIndex, imageIndex, loader)) as Promise<Texture>;
    };
    return { name: "TROWEL_shared_textures" };
  };

  dispose(): void {
    for (const { texture } of [...this.entriesByKey.values()].flat()) {
      void texture.then((loaded) => loaded?.dispose());
    }
    this.entriesByKey.clear();
  }

  private textureFor(key: string, bytes: Uint8Array, load: () => Promise<Texture>): Promise<Texture | null> {
    const entries = this.entriesByKey.get(key) ?? [];
    const known = entries.find((entry) => entry.bytes.every((byte, index) => byte === bytes[index]));
    const entry = known ?? { bytes, texture: load() };
    this.entriesByKey.set(key, known === undefined ? [...entries, entry] : entries);
    return entry.texture;
  }
}
