import assert from "node:assert/strict";
import { test } from "node:test";
import { MathUtils, Vector3 } from "three";
import { distanceToFit, poseOf, turnAfter, turntableFrom, zoomed } from "../../web/src/scene/turntable.ts";

const usual = turntableFrom({});

function assertNear(actual, expected) {
  assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);
}

test("the preview turns as far in a second at any frame rate", () => {
  for (const frames of [7, 60, 144]) {
    let turn = 0;
    for (let frame = 0; frame < frames; ++frame) {
      turn = turnAfter(turn, { ...usual, speed: 2.5 }, 1 / frames);
    }
    assertNear(turn, 150);
  }
});

test("the isometric view stands still, and shortens all three axes alike", () => {
  const isometric = { ...usual, isIsometric: true };
  assert.equal(turnAfter(10, isometric, 1), 10);
  const { turn, elevation } = poseOf(isometric, 10);
  const toEye = new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(90 - elevation), MathUtils.degToRad(turn));
  assertNear(toEye.x, toEye.y);
  assertNear(toEye.y, toEye.z);
});

test("the wheel zooms from 7 to 15 degrees", () => {
  assert.deepEqual(
    [-9000, 0, 100, 9000].map((pixels) => zoomed(usual.fieldOfView, pixels)),
    [7, 10, 11, 15],
  );
});

test("a part of any size nearly fills the usual view, in a wide picture or a tall one", () => {
  for (const radius of [0.001, 2, 1800]) {
    for (const aspect of [2, 0.5]) {
      const seenDegrees = 2 * MathUtils.radToDeg(Math.asin(radius / distanceToFit(radius, aspect)));
      const share = seenDegrees / (10 * Math.min(aspect, 1));
      assert.ok(share > 0.9 && share < 1, `${share} of the view`);
    }
  }
});

test("stored settings that make no sense are brought back into range", () => {
  const stored = { fieldOfView: "wide", speed: 99, isIsometric: "yes" };
  assert.deepEqual(turntableFrom(stored), { fieldOfView: 10, speed: 3, isIsometric: false });
});
