import { join } from "node:path";
import { test } from "node:test";
import { build, preview } from "vite";
import { launch } from "../support/browser.js";
import { playExample } from "../support/example-page.js";
import { root, scratch } from "../support/program.js";

test("the three.js example builds, refuses by its hook, and drags", async (t) => {
  const settings = { root: join(root, "examples/three"), build: { outDir: scratch(t, "page") }, logLevel: "error" };
  await build(settings);
  const server = await preview({ ...settings, preview: { host: "127.0.0.1", port: 0 } });
  const browser = await launch();
  try {
    await t.test("in Chromium", (inner) => playExample(inner, browser, server.resolvedUrls.local[0]));
  } finally {
    await browser.close();
    await server.close();
  }
});
