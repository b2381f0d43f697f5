import assert from "node:assert/strict";
import { test } from "node:test";
import { smallKitFolder } from "../support/models.js";
import { Tutorial } from "../support/tutorial.js";

// tests/browser/furnishing.test.js follows it by mouse, with the kit in its pictures.
test("the tutorial leads from a folder of models to a hosted game with prices and a rule", async (t) => {
  const tutorial = new Tutorial(t, smallKitFolder(t));
  tutorial.runNext();
  const first = await tutorial.serveNext();
  await first.run([{ op: "place", piece: "wall", cell: [0, 0, 0] }]);
  tutorial.addPricesAndRule();
  assert.match(tutorial.runNext(), /Keep is sound/);
  await first.stop("SIGINT");

  const server = await tutorial.serveNext();
  assert.deepEqual(tutorial.commands, []);
  await server.cookieOf("Ada");
  const hung = async (z) => {
    const [{ position, rotation }] = await server.run([
      { op: "aim_piece", piece: "torch_mounted", origin: [5, 1.5, z], direction: [-1, 0, 0] },
    ]);
    const [{ ok, detail }] = await server.run([{ op: "place", as: "Ada", piece: "torch_mounted", position, rotation }]);
    return ok || detail;
  };
  assert.deepEqual([await hung(0.2), await hung(1), await hung(2.8)], [true, "Torches must be two metres apart", true]);
  assert.equal((await server.run([{ op: "get_trait", player: "Ada", name: "gold" }]))[0].value, 96);
});
