// Game code that runs in the middle of a call into the module, or that calls back into it, throws or disposes of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient, createRoom } from "trowel";
import { together, until } from "../support/rooms.js";

const game = "[pieces.wall]\nslot = 'wall'\ntraits = { health = 10 }\n";
const blockAt = (index) => ({ position: [4 * (index % 100), 1, 4 * Math.floor(index / 100)] });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Each kind of question, about a world whose first object is a wall. */
function askEverything(world) {
  const ray = { origin: [-20, 1, -19], direction: [-1, 0, 0] };
  return [
    world.object(1),
    world.area(1),
    world.solids(1),
    world.look({ piece: "wall", cell: [0, 0, 0] }),
    world.find({ low: [-50, 0, -50], high: [-10, 9, -10] }),
    world.pieceAt([-15, 0, -10], "wall"),
    world.trait("health", { id: 1 }),
    world.withGroups([1]),
    world.properties([1]),
    world.counts().pieces,
    world.castRay(ray),
    world.aimPart(ray),
    world.aimPiece(ray, "wall"),
    world.drag([1], [-30, 1, -19], { origin: [-40, 20, -19], direction: [0, -1, 0] }),
    world.sweep([1], [0, 1, 0], 9),
  ];
}

/** Collects what callbacks throw, which would otherwise fail the test. */
function catchUncaught(t) {
  const errors = [];
  process.setUncaughtExceptionCaptureCallback((error) => errors.push(error.message));
  t.after(() => process.setUncaughtExceptionCaptureCallback(null));
  return errors;
}

test("each hook may ask the world anything, in the room and in a client", async (t) => {
  const calls = { checkAccess: 0, checkPlace: 0, onPlace: 0, onRemove: 0 };
  let expected = null;
  const hookFor =
    (name) =>
    ({ world }) => {
      if (expected !== null) {
        assert.deepEqual(askEverything(world), expected);
        ++calls[name];
      }
    };
  const hooks = Object.fromEntries(Object.keys(calls).map((name) => [name, hookFor(name)]));
  const script = '{"op":"place","piece":"wall","cell":[-15,0,-10]}';
  const { room, client } = await together(t, { game, script, hooks }, { hooks });
  expected = askEverything(room.world);
  for (let round = 0; round < 100; ++round) {
    assert.deepEqual(client.commands.dry.placePart(blockAt(round)), { ok: true });
    const { id } = room.as("ann").placePart(blockAt(round));
    assert.deepEqual(room.as("ann").demolish({ id }), { ok: true });
  }
  assert.deepEqual(calls, { checkAccess: 300, checkPlace: 200, onPlace: 100, onRemove: 100 });
});

/** Rooms, each of whose hooks places a part in the next and then reads its own world. */
async function chainOfRooms(t, length) {
  const rooms = [];
  for (let index = 0; index < length; ++index) {
    const onPlace = ({ world, object }, traits) => {
      traits.add("placed", 1);
      const refusal = rooms[index + 1]?.commands.placePart({ position: object.position }).refusal;
      assert.equal(world.trait("placed"), world.counts().parts);
      return refusal;
    };
    rooms.push(await createRoom({ hooks: { onPlace } }));
  }
  t.after(() => rooms.map((room) => room.dispose()));
  return rooms;
}

test("hooks nest through other rooms", async (t) => {
  const rooms = await chainOfRooms(t, 31);
  for (let round = 0; round < 50; ++round) {
    assert.deepEqual(rooms[0].commands.placePart(blockAt(round)), { ok: true, id: round + 1 });
  }
  assert.equal(new Set(rooms.map((room) => room.save())).size, 1);
});

test("hooks that nest too deep are refused, before any stack runs out", async (t) => {
  t.mock.method(console, "error", () => {});
  const rooms = await chainOfRooms(t, 1000);
  assert.match(rooms[0].commands.placePart(blockAt(0)).refusal.detail, /nested more than 32 deep/);
  assert.ok(rooms.every(({ world }) => world.counts().parts === 0 && world.trait("placed") === null));
  assert.deepEqual(rooms.at(-9).commands.placePart(blockAt(0)), { ok: true, id: 1 });
});

test("a hook refuses whatever it throws, even if reporting that throws too", async (t) => {
  const fail = () => assert.fail("again");
  const recurse = (world) => world.counts().parts + recurse(world);
  const missteps = [
    () => {
      throw Object.defineProperty(new Error(), "message", { get: fail });
    },
    () => {
      throw Object.assign(new Error(), { message: Symbol() });
    },
    () => Object.defineProperty({}, "reason", { get: fail }),
    () => ({ reason: "blocked", detail: Object.create(null) }),
  ];
  let misstep;
  const room = await createRoom({ hooks: { onPlace: ({ world }) => misstep(world) } });
  const log = t.mock.method(console, "error", () => {});
  for (const logger of [() => {}, fail]) {
    log.mock.mockImplementation(logger);
    for (misstep of [...missteps, recurse]) {
      assert.match(room.commands.placePart(blockAt(0)).refusal.detail, /^A rule failed/);
    }
  }
  misstep = () => {};
  assert.deepEqual([room.commands.placePart(blockAt(0)), room.world.find()], [{ ok: true, id: 1 }, [1]]);
});

test("arguments that throw from within the module do not use up its stack", async (t) => {
  const { room, client } = await together(t);
  // Each of these would lose 16 bytes of a stack of 1 MB.
  for (let round = 0; round < 30_000; ++round) {
    assert.throws(() => client.changePieceOptions(null), TypeError);
    assert.throws(() => client.advance(0.01, null, false), TypeError);
    assert.throws(() => client.holdParcel(null), TypeError);
  }
  assert.deepEqual(await client.commands.placePart(blockAt(0)), { ok: true, id: 1 });
  assert.deepEqual(client.world.object(1), room.world.object(1));
});

test("an argument's getter may call the client that reads it, and dispose of it", async (t) => {
  const { room, client } = await together(t);
  await client.commands.placePart(blockAt(0));
  client.selectAll();
  const nested = () => client.setProperties({ name: "inner" }) ?? "outer";
  assert.equal(client.setProperties(Object.defineProperty({}, "name", { enumerable: true, get: nested })), null);
  await until(() => room.world.object(1).name === "outer");

  const disposing = () => client.dispose() ?? "last";
  const refusal = client.setProperties(Object.defineProperty({}, "name", { enumerable: true, get: disposing }));
  assert.equal(refusal.reason, "not-saved");
  assert.throws(() => client.state(), /disposed/);
});

test("what the module has given out survives a hook that grows its memory", async (t) => {
  const ballast = await createRoom();
  t.after(() => ballast.dispose());
  let grow = () => {};
  const hooks = { checkPlace: () => void grow() };
  const { room, client } = await together(t, { hooks });
  await client.commands.placePart(blockAt(0));
  const messages = [];
  const other = await createClient();
  other.connect((message) => messages.push(message));
  await until(() => messages.length > 0);
  const arrays = [...client.takeBatches().map(({ instances }) => instances), ...messages];
  const copies = structuredClone(arrays);

  // A name that is larger than all the memory that the tests before this have needed.
  grow = () => assert.throws(() => ballast.world.trait("x".repeat(40_000_000)));
  assert.deepEqual(room.commands.placePart({ ...blockAt(1), name: "grown" }), { ok: true, id: 2 });
  grow = () => {};
  assert.deepEqual(arrays, copies);
  assert.ok(arrays.every((array) => array.length > 0 && array.buffer.byteLength === array.byteLength));
  await until(() => client.world.object(2)?.name === "grown");
});

test("events, changes and answers may each make the next edit, a thousand times over", async (t) => {
  const quick = "[network]\ncommands_per_second = 200";
  const onEvent = ({ id, after }) => after.name === "event" && id < 1000 && place(room, "event");
  const onAnswer = ({ firstId }) => firstId < 2000 && place(client, "answer");
  const onChange = (ids) => ids.map((id) => names.add(client.world.object(id)?.name));
  const place = (either, name) => either.commands.placePart({ ...blockAt(either.world.counts().parts), name });
  const names = new Set();
  const { room, client } = await together(t, { game: quick, onEvent }, { onAnswer, onChange });
  place(room, "event");
  await until(() => client.world.counts().parts === 1000);
  place(client, "answer");
  await until(() => room.world.counts().parts === 2000 && client.state().unanswered === 0);
  assert.deepEqual(
    client.world.find(),
    times(2000, (index) => index + 1),
  );
  assert.ok(names.has("event") && names.has("answer"));
});

/** A room and a client on a transport of the game's own. Once they are loaded, `during` runs in the named callback. */
async function wired(t, callback, during) {
  let isArmed = false;
  const at = (name) => () => void (isArmed && name === callback && during(pair));
  const room = await createRoom({ onEvent: at("onEvent") });
  const client = await createClient({ onChange: at("onChange"), onAnswer: at("onAnswer") });
  const pair = { room, client, isClosed: false };
  t.after(() => [room, client].map((each) => each.dispose()));
  const connection = room.connect("ann", {
    send(message) {
      pair.isClosed || client.receive(message);
      at("link.send")();
    },
    close: () => Object.assign(pair, { isClosed: true }),
    get bufferedAmount() {
      return at("bufferedAmount")() ?? 0;
    },
  });
  client.connect((message) => {
    connection.receive(message);
    at("client.send")();
  });
  await until(() => client.state().isLoaded);
  isArmed = true;
  return pair;
}

const callbacks = ["onEvent", "onChange", "onAnswer", "link.send", "client.send"];

for (const callback of [...callbacks, "bufferedAmount"]) {
  test(`${callback} may dispose of the room and the client`, async (t) => {
    const pair = await wired(t, callback, (both) => {
      both.isClosed = true;
      both.room.dispose();
      both.client.dispose();
    });
    await pair.client.commands.placePart(blockAt(0));
    await until(() => pair.isClosed);
    assert.throws(() => pair.room.save(), /disposed/);
    assert.throws(() => pair.client.state(), /disposed/);
    const fresh = await together(t);
    assert.deepEqual(await fresh.client.commands.placePart(blockAt(0)), { ok: true, id: 1 });
  });
}

for (const callback of callbacks) {
  test(`${callback} that throws is reported, and the edits go on`, async (t) => {
    const errors = catchUncaught(t);
    const { room, client } = await wired(t, callback, () => assert.fail(callback));
    for (let id = 1; id <= 20; ++id) {
      assert.deepEqual(await client.commands.placePart(blockAt(id)), { ok: true, id });
    }
    await sleep(0);
    room.dispose();
    await sleep(0);
    assert.deepEqual(new Set(errors), new Set([callback]));
  });
}

test("a link whose bufferedAmount throws is closed, and the others go on", async (t) => {
  const logged = t.mock.method(console, "error", () => {});
  const pair = await wired(t, "bufferedAmount", () => assert.fail("no socket"));
  const other = await createClient();
  await other.join(pair.room, "bob");
  await until(() => pair.isClosed);
  assert.deepEqual(await other.commands.placePart(blockAt(0)), { ok: true, id: 1 });
  assert.deepEqual(
    logged.mock.calls.map((call) => call.arguments[0].message),
    ["no socket"],
  );
});

test("a room holds a large edit back from a link for as long as it has a backlog", async (t) => {
  const [room, client] = [await createRoom(), await createClient()];
  t.after(() => room.dispose());
  const link = { send: (message) => client.receive(message), bufferedAmount: 0 };
  client.connect(room.connect("ann", link).receive);
  await until(() => client.state().isLoaded);
  link.bufferedAmount = Number.POSITIVE_INFINITY;
  room.commands.placePart(blockAt(0));
  room.commands.repeat({ id: 1, count: 99, offset: [0, 2, 0] });
  await until(() => client.world.find().length > 0);
  assert.deepEqual(client.world.find(), [1]);
  link.bufferedAmount = 0;
  await until(() => client.world.find().length === 100);
});

test("a hook cannot dispose of its own client, but a room's may dispose of a client of that room", async (t) => {
  t.mock.method(console, "error", () => {});
  const hooks = { checkPlace: () => client.dispose() };
  const { room, client } = await together(t, { hooks });
  const other = await createClient();
  await other.join(room, "bob");
  let present = [];
  const countPresent = () => {
    present = other.takeCompany()?.present ?? present;
    return present.length;
  };
  await until(() => countPresent() === 2);
  assert.match(client.commands.dry.placePart(blockAt(0)).refusal.detail, /A hook may use only/);
  assert.deepEqual(room.commands.placePart(blockAt(0)), { ok: true, id: 1 });
  assert.throws(() => client.state(), /disposed/);
  await until(() => countPresent() === 1);
});
