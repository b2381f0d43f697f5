// The manual's JavaScript samples that are in no example. pages.test.js checks that it has them as they are here.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient, createRoom } from "trowel";

test("a ghost", async () => {
  const room = await createRoom();
  room.commands.join({ player: "ann" });

  const pointer = { origin: [0.3, 20, 0.3], direction: [0, -1, 0] };
  const size = [4, 1, 2];
  const spot = room.world.aimPart(pointer, { size }); // Null for the sky.
  const ghost = spot && { ...spot, size, material: "brick" };
  const verdict = ghost && room.as("ann").dry.placePart(ghost); // Each frame: draw it in red unless this is ok.
  const placed = ghost && room.as("ann").placePart(ghost); // On a click.

  assert.deepEqual([verdict, placed], [{ ok: true }, { ok: true, id: 1 }]);
  assert.deepEqual(room.world.object(1).position, [0.5, 0.5, 0.5]);
});

test("hooks", async () => {
  const hooks = {
    checkPlace: ({ bounds }) => (bounds.high[1] > 8 ? { reason: "blocked", detail: "Too high" } : null),
    onPlace({ world, player, action }, traits) {
      if (action === "place" && player !== null) {
        traits.add("coins", -5, { player });
        return world.trait("coins", { player }) < 0 ? { reason: "no-resource", detail: "That costs 5 coins" } : null;
      }
    },
  };
  const room = await createRoom({ game: "[start]\ncoins = 8", hooks });

  room.commands.join({ player: "ann" });
  const details = [0, 4].map((x) => room.as("ann").placePart({ position: [x, 1, 0] }).refusal?.detail);
  assert.deepEqual(details, [undefined, "That costs 5 coins"]);
});

test("a transport", async (t) => {
  const [room, client] = [await createRoom(), await createClient()];
  const { port1: toClient, port2: toRoom } = new MessageChannel();
  t.after(() => {
    toRoom.close();
    room.dispose();
  });

  // Where the room is, once you know who has connected.
  const connection = room.connect("ann", { send: (message) => toClient.postMessage(message) });
  toClient.onmessage = ({ data }) => connection.receive(data);

  // Where the player is.
  client.connect((message) => toRoom.postMessage(message));
  toRoom.onmessage = ({ data }) => client.receive(data);

  while (!client.state().isLoaded) {
    await sleep(5);
  }
  const outcome = await client.commands.placePart({ position: [0, 1, 0] });

  assert.deepEqual(outcome, { ok: true, id: 1 });
});
