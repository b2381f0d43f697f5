import { join } from "node:path";
import { test } from "node:test";
import { buildAndPlayExample } from "../support/example-page.js";
import { root } from "../support/program.js";

test("the three.js example builds, refuses by its hook, and drags", (t) =>
  buildAndPlayExample(t, join(root, "examples/three")));
