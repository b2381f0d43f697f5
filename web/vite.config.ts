import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: {
    outDir: fileURLToPath(new URL("../build/share/trowel/web", import.meta.url)),
    emptyOutDir: true,
    // Most of it is three.js, all of which the first frame needs.
    chunkSizeWarningLimit: 1000,
  },
});
