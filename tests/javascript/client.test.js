import assert from "node:assert/strict";
import { test } from "node:test";
import { PerspectiveCamera } from "three";
import { createClient, instanceLayout } from "trowel";
import { partCount, scratch, serve } from "../support/program.js";
import { together, until } from "../support/rooms.js";

test("an edit shows at once, is settled with the room's ids, and reaches the others", async (t) => {
  const { room, client } = await together(t);
  const changed = new Set();
  const other = await createClient({ onChange: (ids) => ids.map((id) => changed.add(id)) });
  await other.join(room, "bob");
  const placing = client.commands.placePart({ position: [0, 1, 0] });
  const [provisional] = client.world.find();
  const repeating = client.commands.repeat({ id: provisional, count: 2, offset: [4, 0, 0] });
  assert.deepEqual([client.world.counts().parts, room.world.counts().parts], [3, 0]);
  assert.deepEqual(await Promise.all([placing, repeating]), [
    { ok: true, id: 1 },
    { ok: true, ids: [2, 3] },
  ]);
  await until(() => changed.size === 3);
  assert.deepEqual(other.world.object(3), room.world.object(3));
  assert.equal((await other.commands.demolish({ id: 3 })).refusal.reason, "not-allowed");
  assert.equal(await client.undo(), null);
  assert.deepEqual(room.world.find(), [1]);
});

test("onChange names an object whose trait is set or added to, and no other holder", async (t) => {
  const seen = [];
  const onChange = (ids) => seen.push(ids.map((id) => [id, client.world.trait("health", { id })]));
  const { room, client } = await together(t, { game: "[pieces.wall]\ntraits = { health = 10 }" }, { onChange });
  const changeFrom = async (edit) => {
    seen.length = 0;
    assert.ok(edit().ok);
    await until(() => seen.length > 0);
    return seen.flat();
  };
  const { commands } = room;
  assert.deepEqual(await changeFrom(() => commands.placePart({ position: [9, 1, 9] })), [[1, null]]);
  assert.deepEqual(await changeFrom(() => commands.place({ piece: "wall", cell: [0, 0, 0] })), [[2, 10]]);
  commands.setTrait({ name: "health", value: 1 });
  commands.setTrait({ player: "ann", name: "health", value: 1 });
  assert.deepEqual(await changeFrom(() => commands.addTrait({ id: 2, name: "health", value: -3 })), [[2, 7]]);
  assert.deepEqual(await changeFrom(() => commands.setTrait({ id: 1, name: "health", value: 5 })), [[1, 5]]);
});

test("a paste waits for a large blueprint's objects, and is settled if the client goes first", async (t) => {
  const { room, client } = await together(t);
  const { id } = room.commands.placePart({ position: [0, 1, 0] });
  const { ids } = room.commands.repeat({ id, count: 9999, offset: [4, 0, 0] });
  assert.ok(room.commands.saveBlueprint({ name: "row", ids }).ok);
  const other = await createClient();
  await other.join(room, "bob");
  await until(() => [client, other].every((each) => each.blueprints().length === 1));
  assert.equal(client.blueprints()[0].isLoaded, false);
  const paste = { blueprint: "row", offset: [0, 0, 9] };
  const abandoned = other.commands.paste(paste);
  other.dispose();
  assert.equal((await abandoned).refusal.reason, "not-saved");
  assert.equal((await client.commands.paste(paste)).ids.length, 9999);
});

test("a hook refuses alike in the client and the room, and the room has the last word", async (t) => {
  const hooks = { checkPlace: ({ bounds }) => (bounds.low[0] < 0 ? { reason: "blocked", detail: "East only" } : null) };
  const west = { position: [-5, 1, 0] };
  const { room, client } = await together(t, { hooks });
  assert.equal(client.commands.dry.placePart(west).refusal.detail, "East only");
  assert.deepEqual(client.commands.dry.placePart(west), room.as("ann").placePart(west));

  const cheat = await createClient();
  await cheat.join(room, "bob");
  assert.ok(cheat.commands.dry.placePart(west).ok);
  assert.deepEqual(await cheat.commands.placePart(west), room.as("ann").placePart(west));
  assert.deepEqual(cheat.world.find(), []);
  assert.equal((await cheat.commands.placePart({ position: [5, 1, 0], as: "ann" })).refusal.reason, "not-allowed");
});

test("an edit whose connection is lost takes effect once, over the next", async (t) => {
  const { room, client } = await together(t);
  const placing = client.commands.placePart({ position: [0, 1, 0] });
  client.disconnect();
  assert.equal((await client.commands.placePart({ position: [4, 1, 0] })).refusal.reason, "not-saved");
  await client.join(room, "ann");
  assert.deepEqual([await placing, room.world.find()], [{ ok: true, id: 1 }, [1]]);
});

test("disposing of either end settles what waits on it", async (t) => {
  const { room, client } = await together(t);
  const placing = client.commands.placePart({ position: [0, 1, 0] });
  client.dispose();
  assert.equal((await placing).refusal.reason, "not-saved");
  assert.throws(() => client.state(), /disposed/);

  const late = await createClient();
  const joining = late.join(room, "bob");
  room.dispose();
  await assert.rejects(joining, /connection ended/);
});

test("connecting neither lets a removed player back in, nor changes a role", async (t) => {
  const { room, client } = await together(t, { held: true }, {});
  room.commands.setRole({ player: "ann", role: "visitor" });
  await client.join(room, "ann");
  assert.equal((await client.commands.placePart({ position: [0, 1, 0] })).refusal.reason, "not-allowed");
  room.commands.removePlayer({ player: "ann" });
  await assert.rejects(client.join(room, "ann"), /connection ended/);
  assert.match(client.state().farewell, /removed/);
});

test("the editor places a piece by the pointer, and a new view is given it again", async (t) => {
  const { client } = await together(t, { game: "[pieces.wall]\nslot = 'wall'" }, {});
  const camera = new PerspectiveCamera();
  camera.position.set(0.1, 20, 1);
  camera.lookAt(0.1, 0, 1);
  camera.updateMatrixWorld();
  const worldToClip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
  assert.throws(() => client.setView(worldToClip, 100, 100), /16 numbers/);
  assert.throws(() => client.setTool("Paint"), /No tool is called Paint/);
  client.setView(worldToClip.elements, 100, 100);
  client.holdNew("wall");
  client.movePointer(50, 50);
  assert.deepEqual([client.press("MouseLeft"), client.release("MouseLeft")], [null, null]);
  await client.commands.placePart({ position: [9, 1, 0] });
  assert.equal(client.world.pieceAt([0, 0, 0], "wall"), 1);

  const numbersTaken = () => client.takeBatches().reduce((sum, { instances }) => sum + instances.length, 0);
  assert.deepEqual([numbersTaken(), numbersTaken()], [2 * instanceLayout.stride, 0]);
  client.redraw();
  assert.equal(numbersTaken(), 2 * instanceLayout.stride);
});

test("news is the same object until it changes", async (t) => {
  const { client } = await together(t);
  const before = client.settings();
  assert.equal(client.settings(), before);
  assert.equal(client.changeSettings({ buildIncrement: 2 }), null);
  assert.deepEqual(client.settings(), { ...before, buildIncrement: 2 });
  assert.equal(client.changeSettings({ buildIncrement: -1 }).reason, "invalid");
});

test("a client in Node builds on trowel serve", async (t) => {
  const world = scratch(t, "served.world");
  const server = await serve(t, world);
  const client = await createClient();
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/room`, { headers: { cookie: await server.cookieOf() } });
  socket.binaryType = "arraybuffer";
  socket.onopen = () => client.connect((message) => socket.send(message));
  const countsWhileLive = new Set();
  socket.onmessage = ({ data }) => {
    client.receive(data);
    countsWhileLive.add(client.state().partCount);
  };
  await until(() => client.state().isLoaded);
  const before = client.world.counts().parts;
  assert.deepEqual([...countsWhileLive], [before]);
  assert.ok((await client.commands.placePart({ position: [90, 1, 0] })).ok);
  socket.close();
  await server.stop("SIGKILL");
  assert.equal(partCount(world), before + 1);
});

test("a client's group answers the room's id, and its explorer and lights follow", async (t) => {
  const { room, client } = await together(t);
  const far = [9000, 9004].map((x) => room.commands.placePart({ position: [x, 1, 0] }).id);
  room.commands.group({ ids: far });
  const ids = [];
  for (const x of [0, 4]) {
    ids.push((await client.commands.placePart({ position: [x, 1, 0], light: { range: 5 } })).id);
  }
  const { group } = await client.commands.group({ ids, name: "Lamps" });
  assert.deepEqual(room.world.groups(ids[0]), [{ group, name: "Lamps", parent: null }]);
  assert.equal(client.world.properties(ids)["light.range"], 5);

  assert.equal(client.takeLightsAndSigns([0, 0, 0]).lights.length, 2);
  client.explorer.setHidden(
    client.explorer.rows(0, 10).find(({ label }) => label === "Lamps"),
    true,
  );
  assert.equal(client.takeLightsAndSigns([0, 0, 0]).lights.length, 0);
});
