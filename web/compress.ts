import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import type { Plugin } from "vite";

// Brotli's highest quality would add several seconds to every `./dev run`.
const brotliOptions = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

async function writeCompressedCopies(path: string, content: string | Uint8Array): Promise<void> {
  await writeFile(`${path}.br`, await promisify(brotliCompress)(content, brotliOptions));
  // Browsers ask for Brotli only over TLS or from localhost.
  await writeFile(`${path}.gz`, await promisify(gzip)(content, { level: constants.Z_BEST_COMPRESSION }));
}

/** Leaves compressed copies beside each hashed file, so that the server never has to compress. */
export function compressAssets(): Plugin {
  return {
    name: "compress-assets",
    async writeBundle({ dir = "" }, bundle) {
      const assets = Object.values(bundle).filter(({ fileName }) => fileName.startsWith("assets/"));
      await Promise.all(
        assets.map((asset) =>
          writeCompressedCopies(join(dir, asset.fileName), asset.type === "chunk" ? asset.code : asset.source),
        ),
      );
    },
  };
}
