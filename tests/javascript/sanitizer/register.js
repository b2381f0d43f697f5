// Given to `node --import`, this has the npm package load the module that was built with AddressSanitizer.
import assert from "node:assert/strict";
import { registerHooks } from "node:module";

const packaged = new URL("../../../bindings/js/dist/wasm/trowel.js", import.meta.url).href;
const sanitized = new URL("module.js", import.meta.url).href;
let isReplaced = false;

registerHooks({
  resolve(specifier, context, nextResolve) {
    const resolved = nextResolve(specifier, context);
    isReplaced ||= resolved.url === packaged;
    return resolved.url === packaged ? { ...resolved, url: sanitized } : resolved;
  },
});

await import("trowel");
assert.ok(isReplaced, `the package did not load ${packaged}`);
