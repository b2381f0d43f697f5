import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createRoom } from "trowel";
import { gameWith, root, run } from "../support/program.js";
import { together, until } from "../support/rooms.js";

const [game, lua] = ["game.toml", "rules.lua"].map((name) =>
  readFileSync(join(root, "tests", "games", "orchard", name), "utf8"),
);

test("a hook's consequences reach a client, raise events, and are undone with their command", async (t) => {
  const events = [];
  const hooks = {
    onPlace({ object, player }, _traits, consequences) {
      if (player !== null) {
        return consequences.placePart({ position: [object.position[0], 9, 0] }).refusal;
      }
    },
  };
  const { room, client } = await together(t, { hooks, onEvent: ({ id }) => events.push(id) }, {});
  assert.deepEqual(await client.commands.placePart({ position: [5, 1, 0] }), { ok: true, id: 1 });
  await until(() => client.world.counts().parts === 2);
  assert.deepEqual(events, [1, 2]);
  assert.equal(await client.undo(), null);
  assert.deepEqual([room.world.find(), client.world.find()], [[], []]);
});

test("verbs and timers written in JavaScript edit, tell and refuse", async (t) => {
  const told = [];
  const verbs = {
    wish({ player, id, args }, consequences) {
      consequences.addTrait({ player, name: "gold", value: args.gold });
      consequences.defer((later) => later.tell({ player, text: `Granted at ${id}` }).refusal);
      return args.gold > 5 ? { reason: "not-allowed", detail: "Greedy" } : null;
    },
  };
  const timers = [{ seconds: 3600, run: (consequences) => consequences.addTrait({ name: "hours", value: 1 }).refusal }];
  const { room, client } = await together(
    t,
    { game: "[verbs.wish]", verbs, timers },
    { onMessage: (text) => told.push(text) },
  );
  assert.equal((await client.commands.act({ verb: "wish", args: { gold: 9 } })).refusal.detail, "Greedy");
  assert.ok((await client.commands.act({ verb: "wish", args: { gold: 2 } })).ok);
  await until(() => told.length > 0);
  assert.deepEqual([told, client.world.trait("gold", { player: "ann" })], [["Granted at null"], 2]);
  room.step(216_000);
  room.step(216_000);
  assert.equal(room.world.trait("hours"), 2);
});

test("a client's batch is predicted, answered with real ids, and undone as one", async (t) => {
  const { room, client } = await together(t);
  const ops = [1, 5].map((x) => ({ op: "place_part", position: [x, 1, 0] }));
  assert.equal((await client.commands.batch({ ops: [...ops, { op: "demolish", id: 99 }] })).refusal.reason, "invalid");
  const sending = client.commands.batch({ ops });
  assert.equal(client.world.counts().parts, 2);
  assert.deepEqual(
    (await sending).answers.map(({ id }) => id),
    [1, 2],
  );
  assert.equal(await client.undo(), null);
  assert.equal(room.world.counts().parts, 0);
  const cheating = { ops: [{ op: "add_trait", for: "ann", player: "ann", name: "gold", value: 1 }] };
  assert.equal(room.as("ann").batch(cheating).refusal.reason, "not-allowed");
});

test("a room runs a Lua script, and its client runs the checks", async (t) => {
  const { room, client } = await together(t, { game, lua }, {});
  const far = { piece: "fence", cell: [9, 0, 0] };
  assert.equal(client.commands.dry.place(far).refusal.detail, "That is the neighbour's field");
  const { id } = room.commands.place({ piece: "tree", cell: [1, 0, 1] });
  await until(() => client.world.object(id) !== null);
  assert.ok((await client.commands.act({ verb: "pick", id })).ok);
  assert.deepEqual(client.world.traits({ id }), { fruit: 2 });
  await assert.rejects(createRoom({ game }), /option lua/);
  await assert.rejects(createRoom({ game, lua: "function (" }), /line 1: /);
});

test("native and WebAssembly give the same verdicts, at the budgets too", async (t) => {
  const source = `
    local cases = {
      function(n) return math.sin(n) .. math.exp(n / 7) .. (n ^ 0.37) .. math.log(n) .. math.atan(n, 3) end,
      function(n) return string.format("%.17g %5.2f %x", n / 3, n / 8, n << 40) .. (math.maxinteger + n) end,
      function(n) local keys = {} for key in pairs({ [n] = 1, b = 1, a = 1, ["k" .. n] = 1, zz = 1 }) do keys[#keys + 1] = key end return table.concat(keys) end,
      function(n) for _ = 1, 4000000 + n * 20000 do end return "in time" end,
      function(n) local list = {} for index = 1, 200 do list[index] = { index * n % 7, index } end table.sort(list, function(a, b) return a[1] < b[1] end) return list[100][2] end,
      function(n) return tostring({}) .. tostring(print) .. tostring(0 / 0) .. tostring(-(0 / 0)) .. n end,
      function() local function down() return 1 + down() end return down() end,
      function() local all = {} while true do all[#all + 1] = ("x"):rep(60000) .. #all end end,
    }
    function check_place(edit)
      local n = math.tointeger(edit.object.position[1])
      return refuse("blocked", tostring(cases[n % #cases + 1](n)))
    end`;
  const toml = '[rules]\nscript = "rules.lua"';
  const parts = Array.from({ length: 96 }, (_, index) => ({ position: [index + 1, 1, 0] }));
  const native = run(
    parts.map((part) => ({ op: "place_part", ...part })),
    null,
    gameWith(t, { "game.toml": toml, "rules.lua": source }),
  );
  const room = await createRoom({ game: toml, lua: source, onLog() {} });
  t.after(() => room.dispose());
  const details = native.map(({ detail }) => detail);
  assert.deepEqual(
    parts.map((part) => room.commands.placePart(part).refusal.detail),
    details,
  );
  assert.ok(details.includes("in time") && details.some((detail) => detail.includes("ran for more")));
});
