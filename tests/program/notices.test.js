import assert from "node:assert/strict";
import { test } from "node:test";
import { announce, notices } from "../../web/src/notices.ts";

const titles = () => notices.value.map(({ title }) => title);

test("a brief message gives way to the next, and one that is to be read stays for its time", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  announce({ tone: "bad", title: "Could not import", lines: ["The file is cut off"] });
  announce({ tone: "good", title: "Exported .glb", lines: [], isBrief: true });
  announce({ tone: "good", title: "Exported .rbxm", lines: [], isBrief: true });
  assert.deepEqual(titles(), ["Could not import", "Exported .rbxm"]);
  announce({ tone: "good", title: "Holding 1 part", lines: [] });
  assert.deepEqual(titles(), ["Could not import", "Holding 1 part"]);
  t.mock.timers.tick(4000);
  assert.deepEqual(titles(), ["Could not import"]);
  t.mock.timers.tick(4000);
  assert.deepEqual(titles(), []);
});
