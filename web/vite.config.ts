import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

function inProject(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

export default defineConfig({
  base: "./",
  resolve: {
    alias: {
      trowel: inProject("bindings/js/index.ts"),
      "trowel-wasm": inProject("build/wasm/bin/trowel.js"),
    },
  },
  build: {
    outDir: inProject("build/share/trowel/web"),
    emptyOutDir: true,
    // Most of it is three.js, all of which the first frame needs.
    chunkSizeWarningLimit: 1000,
  },
});
