import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { compressAssets } from "./compress.ts";

export default defineConfig({
  base: "./",
  plugins: [compressAssets()],
  build: {
    outDir: fileURLToPath(new URL("../build/share/trowel/web", import.meta.url)),
    emptyOutDir: true,
    rolldownOptions: {
      input: ["index.html", "lobby.html"].map((page) => fileURLToPath(new URL(page, import.meta.url))),
    },
    // Most of it is three.js, all of which the first frame needs.
    chunkSizeWarningLimit: 1000,
  },
});
