// The manual's JavaScript samples that are in no example. pages.test.js checks that it has them as they are here.
// Each is run many times over, since a corrupted heap shows only after a while.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient, createRoom } from "trowel";

const rounds = 10_000;

async function placeGhost() {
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
  room.dispose();
}

test("a ghost", async () => {
  for (let round = 0; round < rounds; ++round) {
    await placeGhost();
  }
});

test("an attachment", async () => {
  const room = await createRoom();
  for (let round = 0; round < rounds; ++round) {
    const { id } = room.commands.placePart({ position: [4 * round, 1, 0] });

    room.commands.setAttachment({ id, name: "sign", value: { text: "The Inn" } });
    const { text } = room.world.object(id).attachments.sign;

    assert.equal(text, "The Inn");
  }
  room.dispose();
});

async function roomWithHooks() {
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
  return room;
}

test("hooks", async () => {
  for (let round = 0; round < rounds; ++round) {
    const room = await roomWithHooks();
    const details = [0, 4].map((x) => room.as("ann").placePart({ position: [x, 1, 0] }).refusal?.detail);
    assert.deepEqual(details, [undefined, "That costs 5 coins"]);
    room.dispose();
  }
});

test("hooks, in one room with coins for every round", async () => {
  const room = await roomWithHooks();
  room.commands.setTrait({ player: "ann", name: "coins", value: 5 * rounds });
  for (let id = 1; id <= rounds; ++id) {
    assert.deepEqual(room.as("ann").placePart({ position: [4 * id, 1, 0] }), { ok: true, id });
  }
  const details = [1, 9].map((y) => room.as("ann").placePart({ position: [0, y, 0] }).refusal.detail);
  assert.deepEqual(details, ["That costs 5 coins", "Too high"]);
  assert.deepEqual([room.world.counts().parts, room.world.trait("coins", { player: "ann" })], [rounds, 0]);
});

/** `open` holds a function that closes it, for as long as it is open. */
async function placeOverTransport(open) {
  const [room, client] = [await createRoom(), await createClient()];
  const { port1: toClient, port2: toRoom } = new MessageChannel();
  const close = () => [toRoom.close(), room.dispose(), client.dispose()];
  open.add(close);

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
  open.delete(close);
  close();
}

test("a transport", async (t) => {
  const open = new Set();
  t.after(() => [...open].map((close) => close()));
  // Side by side, since each waits for its room's ticks.
  const atOnce = 500;
  for (let round = 0; round < rounds; round += atOnce) {
    await Promise.all(Array.from({ length: atOnce }, () => placeOverTransport(open)));
  }
});

async function roomWithVerbs() {
  const room = await createRoom({
    game: "[verbs.wish]",
    verbs: { wish: ({ player }, game) => game.addTrait({ player, name: "stars", value: 1 }).refusal },
    timers: [{ seconds: 60, run: (game) => game.tell({ text: "A minute has passed." }).refusal }],
  });
  room.commands.join({ player: "ann" });
  return room;
}

test("verbs and timers", async () => {
  for (let round = 0; round < rounds; ++round) {
    const room = await roomWithVerbs();
    room.as("ann").act({ verb: "wish" });
    room.step(3600);
    assert.equal(room.world.trait("stars", { player: "ann" }), 1);
    room.dispose();
  }
});
