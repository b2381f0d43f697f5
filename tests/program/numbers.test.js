import assert from "node:assert/strict";
import { test } from "node:test";
import { numberIn } from "../../web/src/ui/controls/numbers.ts";

test("a number is read as people type it, and what is unclear is refused", () => {
  const typed = ["1.5", " 1,5 ", "0,125", "−2", "90°", "3/2", "8*2 - 1/2", "2*-3", "1e-3"];
  assert.deepEqual(typed.map(numberIn), [1.5, 1.5, 0.125, -2, 90, 1.5, 15.5, -6, 0.001]);
  assert.deepEqual(
    ["", "tall", "1,000", "1 000", "2+", "*2", "1.2.3"].filter((text) => !Number.isNaN(numberIn(text))),
    [],
  );
});
