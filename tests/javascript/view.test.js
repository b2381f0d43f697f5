import assert from "node:assert/strict";
import { test } from "node:test";
import { Box3, Scene } from "three";
import { createClient, createRoom } from "trowel";
import { WorldView } from "trowel/three";

async function viewOf(t, part) {
  const [room, client] = [await createRoom(), await createClient()];
  t.after(() => room.dispose());
  await client.join(room, "ann");
  await client.commands.placePart(part);
  const scene = new Scene();
  return { client, scene, view: new WorldView(client, scene) };
}

test("a view's bounds are those of what is built, before it is drawn and after", async (t) => {
  const { scene, view } = await viewOf(t, { position: [1000, 4, -700], size: [8, 8, 8] });
  const bounds = { low: [996, 0, -704], high: [1004, 8, -696] };
  assert.deepEqual(view.bounds(), bounds);
  scene.updateMatrixWorld();
  assert.deepEqual(view.bounds(), bounds);
});

test("a sample measures the same however it was turned when it was last drawn", async (t) => {
  const { client, view } = await viewOf(t, { position: [0, 1, 0], size: [8, 2, 2] });
  const drawing = client.takeBatches();
  const sample = view.makeSample();
  sample.show(drawing);
  sample.group.rotation.y = 1;
  sample.group.updateMatrixWorld();
  sample.group.rotation.y = 0;
  sample.show(drawing);
  const { min, max } = new Box3().setFromObject(sample.group);
  assert.deepEqual([...min, ...max], [-4, 0, -1, 4, 2, 1]);
});
