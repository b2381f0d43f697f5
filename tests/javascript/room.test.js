import assert from "node:assert/strict";
import { test } from "node:test";
import { createRoom } from "trowel";

const game = "[start]\nwood = 5\n[pieces.wall]\nslot = 'wall'\ncost = { wood = 2 }\n";
const downOnto = (x, z) => ({ origin: [x, 50, z], direction: [0, -1, 0] });

async function roomWithAnn(options) {
  const room = await createRoom({ game, ...options });
  room.commands.join({ player: "ann" });
  return room;
}

test("the world answers each kind of question", async () => {
  const { world, commands } = await roomWithAnn();
  const table = commands.placePart({ position: [10, 2, 0], size: [8, 4, 8] }).id;
  const block = commands.placePart({ position: [0, 1, 0], name: 'a,"b_c":' }).id;
  const wall = commands.place({ piece: "wall", ...world.aimPiece(downOnto(-7.9, 1), "wall") }).id;
  const area = commands.setArea({ position: [50, 0, 0], radius: 3, access: "private", owner: "ann" }).id;
  assert.equal(world.object(block).name, 'a,"b_c":');
  assert.deepEqual(world.object(wall), {
    piece: "wall",
    cell: [-4, 0, 0],
    turns: 0,
    variant: null,
    stored: false,
    placedBy: null,
  });
  assert.deepEqual(
    [world.object(area), world.area(block), world.object(99), world.area(area).owner],
    [null, null, null, "ann"],
  );
  assert.deepEqual(world.find({ low: [-1, 0, -1], high: [20, 9, 1] }), [table, block]);
  const box = { position: [-8, 1, 1], shape: "block", size: [0.2, 2, 2], rotation: [0, 0, 0, 1] };
  const { origin, parts } = world.look(world.object(wall));
  assert.deepEqual([world.solids(wall), origin, parts[0].position], [[box], [-8, 0, 1], box.position]);
  assert.equal(world.pieceAt([-4, 0, 0], "wall"), wall);
  assert.deepEqual(world.castRay(downOnto(10, 0)), { distance: 46, point: [10, 4, 0], normal: [0, 1, 0], id: table });
  assert.equal(world.aimPart({ origin: [0, 9, 0], direction: [0, 1, 0] }), null);
  assert.deepEqual(world.drag([block], [0, 1, 0], downOnto(10, 0)), [10, 4, 0]);
  assert.deepEqual([world.sweep([block], [1, 0, 0], 99), world.sweep([block], [0, 1, 0], 99)], [5, null]);
  commands.group({ ids: [table, block] });
  assert.deepEqual(world.withGroups([block]), [table, block]);
  assert.deepEqual(world.properties([table, block]).position, [null, null, 0]);
  assert.deepEqual(world.counts(), { parts: 2, pieces: 1, stored: 0 });
});

test("a mistake in the program throws and names its cause, where a refusal is an answer", async () => {
  const room = await roomWithAnn();
  const { commands, world } = room;
  assert.throws(() => commands.placePart({}), /^TypeError: placePart: .*"position" is missing/);
  assert.throws(() => commands.placePart({ position: [0, 1, 0], myColour: 1 }), /"myColour"/);
  assert.throws(() => commands.placePart({ position: [0, 1, 0], transparency: Number.NaN }), /finite/);
  assert.throws(() => world.castRay({ origin: [0, 0, 0], direction: [0, 0, 0] }), /^RangeError: .*direction/);
  assert.throws(() => room.as(undefined), /by name/);
  assert.throws(() => room.connect("", { send() {} }), /No player can be called/);
  assert.throws(() => room.setScenery(0, [{ position: [0, 0, 0], size: [0, 1, 1] }]), /^RangeError: .*size/);
  await assert.rejects(createRoom({ game: "\nnaem = 1" }), /^SyntaxError: The game has mistakes:\nline 2/);
  await assert.rejects(createRoom(game), /must be an object/);
  await assert.rejects(createRoom({ hook: {} }), /No option is called hook/);
  await assert.rejects(createRoom({ script: "{" }), /script has mistakes:\nline 1/);
  await assert.rejects(createRoom({ hooks: { checkplace() {} } }), /No hook is called checkplace/);
  const { refusal } = commands.placePart({ position: [1e6, 0, 0] });
  assert.deepEqual([refusal.reason, refusal.line], ["out-of-bounds", "That is outside the world"]);
  room.dispose();
  room.dispose();
  assert.throws(() => world.counts(), /disposed/);
});

test("a player's fields cannot make their command another's, or another command", async () => {
  const room = await roomWithAnn();
  room.commands.join({ player: "bob" });
  const { id } = room.as("ann").placePart({ position: [0, 1, 0] });
  for (const fields of [{ as: "ann" }, { as: null }, { for: "ann" }, { op: "stats" }]) {
    assert.equal(room.as("bob").demolish({ id, ...fields }).refusal.reason, "not-allowed");
  }
  assert.equal(room.as("bob").addTrait({ player: "bob", name: "wood", value: 9 }).refusal.reason, "not-allowed");
});

test("whatever goes wrong in a hook refuses, takes its writes back, and leaves the room working", async (t) => {
  const logged = t.mock.method(console, "error", () => {});
  let misstep;
  const onPlace = ({ player }, traits) => {
    traits.add("wood", -1, { player });
    return misstep();
  };
  const room = await roomWithAnn({ hooks: { onPlace } });
  const missteps = [
    [() => null.x, /A rule failed/],
    [() => room.commands.placePart({ position: [0, 1, 0] }), /A hook may use only/],
    [() => room.dispose(), /A hook may use only/],
    [async () => {}, /async/],
    [() => false, /must return/],
    [() => ({ reason: "nope" }), /no such reason: nope/],
  ];
  for (const [step, detail] of missteps) {
    misstep = step;
    assert.match(room.as("ann").placePart({ position: [0, 1, 0] }).refusal.detail, detail);
  }
  assert.equal(logged.mock.callCount(), 5);
  misstep = () => {};
  assert.deepEqual(room.as("ann").placePart({ position: [0, 1, 0] }), { ok: true, id: 1 });
  assert.equal(room.world.trait("wood", { player: "ann" }), 4);
});

test("a hook sees both ends of a move, and may overrule an area", async () => {
  const seen = [];
  const checkAccess = ({ action, isArriving, bounds, areas, player }) => {
    seen.push([player, action, isArriving, bounds.low[0], areas]);
    return "allow";
  };
  const room = await roomWithAnn({ hooks: { checkAccess } });
  const area = room.commands.setArea({ position: [20, 0, 0], radius: 5, access: "closed" }).id;
  const { id } = room.commands.placePart({ position: [0, 1, 0] });
  assert.ok(room.as("ann").translate({ id, offset: [20, 0, 0] }).ok);
  assert.deepEqual(seen, [
    ["ann", "move", false, -1, []],
    ["ann", "move", true, 19, [area]],
  ]);
});

test("events come in order after their command, and may make more", async () => {
  const events = [];
  const onEvent = ({ kind, action, player, id, after }) => {
    events.push([kind, action, player, after?.piece]);
    if (kind === "placed") {
      room.commands.demolish({ id });
    }
  };
  const room = await roomWithAnn({ onEvent });
  room.as("ann").place({ piece: "wall", cell: [0, 0, 0] });
  await new Promise(setImmediate);
  assert.deepEqual(events, [
    ["placed", "place", "ann", "wall"],
    ["removed", "demolish", null, undefined],
  ]);
});

test("a saved room starts again as it was", async () => {
  const room = await roomWithAnn();
  room.as("ann").place({ piece: "wall", cell: [0, 0, 0] });
  room.as("ann").placePart({ position: [5, 1, 0], rotation: [1, 2, 3, 4] });
  const again = await createRoom({ game, script: room.save() });
  assert.equal(again.save(), room.save());
  assert.deepEqual([again.world.find(), again.world.trait("wood", { player: "ann" })], [[1, 2], 3]);

  const renamed = await createRoom({ game: game.replace("pieces.wall", "pieces.fence"), script: room.save() });
  assert.equal(renamed.world.pieceAt([0, 0, 0], "wall"), 1);
});

test("a room keeps a history only if it is asked to, and rolls it back", async () => {
  assert.equal((await roomWithAnn()).history().refusal.reason, "not-allowed");
  const room = await roomWithAnn({ history: true });
  const { id } = room.as("ann").place({ piece: "wall", cell: [0, 0, 0] });
  const [entry] = room.history({ ofOp: "place", since: "1m" }).entries;
  assert.partialDeepStrictEqual(entry, { player: "ann", op: "place", ids: [id] });
  assert.ok(Math.abs(Date.parse(entry.time) - Date.now()) < 60_000);
  assert.equal(room.rollback({ entry: entry.entry }).restored, 1);
  assert.deepEqual(room.world.find(), []);
});
