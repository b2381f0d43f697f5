import assert from "node:assert/strict";
import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createClient } from "trowel";
import { gameWith, root, run, scratch, serve, shared, trowel } from "../support/program.js";
import { until } from "../support/rooms.js";

const orchard = join(root, "tests", "games", "orchard");
const scripted = '[rules]\nscript = "rules.lua"\n';
const brief = ({ ok, refusal, value }) => value ?? refusal ?? ok;

const quarry = shared("games/quarry");

test("the quarry plays as its files say", { skip: quarry.skip }, (t) => {
  const stone = { op: "get_trait", player: "ann", name: "stone" };
  const mine = { op: "act", as: "ann", verb: "mine", id: 1 };
  const deposit = { op: "act", as: "ann", verb: "deposit", id: 2 };
  const place = (piece, cell) => ({ op: "place", as: "ann", piece, cell });
  const steps = [
    [{ op: "join", player: "ann" }, true],
    [{ op: "set_team", player: "ann", team: "red" }, true],
    [{ op: "place", piece: "rock", cell: [1, 0, 0] }, true],
    [place("rock", [-3, 0, 0]), "not-allowed"],
    [place("chest", [2, 0, 2]), "not-allowed"],
    [place("wall", [-2, 4, 0]), "blocked"],
    [place("chest", [-2, 0, 0]), true],
    [deposit, true],
    [deposit, "no-resource"],
    [{ op: "get_trait", id: 2, name: "hoard" }, 5],
    ...[true, true, true, "invalid"].map((answer) => [mine, answer]),
    [stone, 16],
    [{ op: "demolish", as: "ann", id: 2 }, true],
    [stone, 23],
    [{ op: "undo", as: "ann" }, true],
    [stone, 16],
    [{ op: "step", ticks: 900 }, true],
    [stone, 17],
  ];
  const world = scratch(t, "quarry.world");
  const answers = run(
    steps.map(([line]) => line),
    world,
    quarry.path,
  );
  assert.deepEqual(
    answers.map(brief),
    steps.map(([, answer]) => answer),
  );
  assert.deepEqual(
    run([{ op: "step", ticks: 299 }, stone, { op: "step", ticks: 1 }, stone], world, quarry.path).map(brief),
    [true, 17, true, 18],
  );
});

test("a tree of the claims gives timber, leaves a stump, and grows again", (t) => {
  const world = scratch(t, "claims.world");
  run([{ op: "place", piece: "tree", cell: [9, 0, 9] }], world, "claims");
  const chop = { op: "act", as: "ann", verb: "chop", id: 1 };
  const pieces = () =>
    run(
      ["tree", "stump"].map((piece) => ({ op: "find", piece })),
      world,
      "claims",
    ).map(({ ids }) => ids);
  const join = { op: "join", player: "ann", position: [15, 0, 15] };
  const answers = run(
    [join, chop, chop, chop, chop, chop, { op: "get_trait", player: "ann", name: "timber" }],
    world,
    "claims",
  );
  assert.deepEqual(answers.map(brief), [true, true, true, true, true, "invalid", 320]);
  assert.deepEqual(pieces(), [[], [2]]);
  run([{ op: "step", ticks: 190 * 60 }], world, "claims");
  assert.deepEqual(pieces(), [[3], []]);
  assert.deepEqual(run([{ op: "traits" }], world, "claims")[0].traits, {});
});

test("undo and redo mint nothing through a chest or a change of team", (t) => {
  const game = gameWith(t, {
    "game.toml": `${scripted}[teams.red]\n[pieces.chest]\ntraits = { hoard = 10 }\n[pieces.flag]`,
    "rules.lua": `
      function on_remove(edit)
        game.add_trait({ player = edit.player, name = "stone", value = world.get_trait({ id = edit.id, name = "hoard" }).value })
      end
      function on_place(edit)
        if edit.object.piece == "flag" then game.set_team({ player = edit.player, team = "red" }) end
      end`,
  });
  const asAnn = (op, fields) => ({ op, as: "ann", ...fields });
  const hoard = (value) => ({ op: "add_trait", id: 1, name: "hoard", value });
  const start = [
    { op: "join", player: "ann" },
    { op: "place", for: "ann", piece: "chest", cell: [0, 0, 0] },
  ];
  const lastOf = (...lines) => brief(run([...start, ...lines], null, game).at(-1));
  const restored = [hoard(5), asAnn("demolish", { id: 1 }), asAnn("undo")];
  assert.equal(lastOf(...restored, asAnn("redo")), true);
  assert.equal(lastOf(...restored, hoard(-5), asAnn("redo")), "not-allowed");
  assert.equal(lastOf(asAnn("place", { piece: "flag", cell: [1, 0, 0] }), asAnn("undo")), "invalid");
});

test("a player who has left a team cannot reach its balance by undo or redo", (t) => {
  const game = gameWith(t, {
    "game.toml": 'rules.payer = "team"\nstart.gold = 5\nteams = { red = {}, blue = {} }\npieces.box.cost.gold = 5',
  });
  const joining = (team) => ({ op: "set_team", player: "ann", team });
  const edits = [{ op: "place", piece: "box", cell: [0, 0, 0] }, { op: "undo" }].map((line) => ({
    ...line,
    as: "ann",
  }));
  const lines = [{ op: "join", player: "ann" }, joining("red"), ...edits, joining("blue"), { op: "redo", as: "ann" }];
  assert.deepEqual(run(lines, null, game).map(brief), [true, true, true, true, true, "not-allowed"]);
});

test("an edit of a script's that is invalid is logged with its line", (t) => {
  const game = gameWith(t, {
    "game.toml": scripted,
    "rules.lua": '\nevery(1, function() game.place({ piece = "bx", cell = { 0, 0, 0 } }) end)',
  });
  assert.match(
    trowel(["run", game], '{"op":"step","ticks":60}').stderr,
    /rules\.lua:2: place was refused: No such piece: bx/,
  );
});

test("check warns of a script that is not named, a rule for no trait, and teams that are missing", (t) => {
  const toml =
    '[rules]\npayer = "team"\n[traits.tresure]\nseen_by = "nobody"\n[pieces.chest]\ntraits = { treasure = 1 }';
  const { status, stderr } = trowel(["check", gameWith(t, { "game.toml": toml, "rules.lua": "" })]);
  assert.equal(status, 0);
  for (const warning of [/rules\.lua is not run/, /traits\.tresure/, /no teams/]) {
    assert.match(stderr, warning);
  }
});

test("a world warns of players whose team the game has lost", (t) => {
  const world = scratch(t, "a.world");
  run(
    [
      { op: "join", player: "ann" },
      { op: "set_team", player: "ann", team: "north" },
    ],
    world,
    orchard,
  );
  assert.match(trowel(["run", "--world", world]).stderr, /1 of this world's players .* team/);
});

test("check names each mistake of a script, with its line", (t) => {
  const mistakesIn = (lua, toml = "") => {
    const { status, stdout, stderr } = trowel([
      "check",
      gameWith(t, { "game.toml": scripted + toml, ...(lua && { "rules.lua": lua }) }),
    ]);
    assert.equal(status, 1, stdout);
    return stdout + stderr;
  };
  assert.match(mistakesIn("\nfunction on_place(edit\nend"), /rules\.lua:3: /);
  assert.match(mistakesIn("\nfunction on_plaec() end"), /rules\.lua:2: .*on_plaec.*on_place/);
  assert.match(mistakesIn("-- nothing", "[verbs.dig]"), /dig/);
  assert.match(mistakesIn("while true do end"), /rules\.lua:1: /);
  assert.match(mistakesIn(null), /rules\.lua/);
});

test("a script is read as people save it", (t) => {
  const lua = 'function check_place()\n  return refuse("blocked", "Zu höch")\nend\n';
  for (const text of [`\ufeff${lua}`, lua.replaceAll("\n", "\r\n"), lua.trim()]) {
    const game = gameWith(t, { "game.toml": scripted, "rules.lua": text });
    assert.equal(run([{ op: "place_part", position: [0, 1, 0] }], null, game)[0].detail, "Zu höch");
  }
  const wide = gameWith(t, { "game.toml": scripted, "rules.lua": Buffer.from(`\ufeff${lua}`, "utf16le") });
  assert.match(trowel(["run", wide]).stderr, /rules\.lua:1: .*UTF-16/);
});

test("the starter and an import go through the script", async (t) => {
  const game = scratch(t, "orchard");
  cpSync(orchard, game, { recursive: true });
  writeFileSync(join(game, "starter.jsonl"), '{"op":"place","piece":"tree","cell":[0,0,0]}\n');
  const world = scratch(t, "orchard.world");
  await (await serve(t, world, { game })).stop("SIGTERM");
  const placed = () => run([{ op: "get_trait", name: "placed" }], world, game)[0].value;
  assert.equal(placed(), 1);
  const imported = trowel(["import", join(root, "tests", "files", "old-hut.rbxmx"), game, "--world", world]);
  assert.equal(imported.status, 0, imported.stderr);
  assert.equal(placed(), 1 + run([{ op: "stats" }], world, game)[0].parts);
});

test("a new game has a script that runs, and annotations for it", (t) => {
  const game = scratch(t, "mine");
  assert.equal(trowel(["new", game]).status, 0);
  assert.equal(trowel(["check", game]).status, 0);
  assert.ok(existsSync(join(game, "trowel.d.lua")));
  assert.equal(
    run([{ op: "place", piece: "wall", cell: [0, 12, 0] }], null, game)[0].detail,
    "Nothing may be built this high",
  );
});

/** It never connects a second time. */
async function clientOf(server, name) {
  const client = await createClient();
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/room`, {
    headers: { cookie: await server.cookieOf(name) },
  });
  socket.binaryType = "arraybuffer";
  socket.onopen = () => client.connect((message) => socket.send(message));
  socket.onmessage = ({ data }) => client.receive(data);
  await until(() => client.state().isLoaded);
  return client;
}

test("a served game sends a hidden trait to its builders alone, whoever they become", async (t) => {
  const server = await serve(t, scratch(t, "orchard.world"), { game: orchard });
  const [ann, bob] = [await clientOf(server, "ann"), await clientOf(server, "bob")];
  await server.run([
    { op: "set_area", position: [4, 0, 4], radius: 6, access: "private", owner: "ann" },
    { op: "set_team", player: "ann", team: "north" },
  ]);
  await until(() => ann.world.player("ann").team === "north");
  const { id } = await ann.commands.place({ piece: "basket", cell: [1, 0, 1] });
  assert.ok((await ann.commands.act({ verb: "fill", id })).ok);
  const stockFor = (client) => client.world.trait("stock", { id });
  await until(() => stockFor(ann) === 1 && bob.world.object(id) !== null);
  assert.equal(stockFor(bob), null);
  assert.equal((await bob.commands.act({ verb: "fill", id })).refusal.reason, "not-allowed");
  await server.run([{ op: "set_team", player: "bob", team: "north" }]);
  await until(() => stockFor(bob) === 1);
  await server.run([{ op: "set_team", player: "bob", team: null }]);
  await until(() => stockFor(bob) === null);
});

test("--watch takes up changes with its players connected, and keeps the game if there are mistakes", async (t) => {
  const refusing = (line) => `function check_place() return refuse("blocked", "${line}") end`;
  const game = gameWith(t, { "game.toml": scripted, "rules.lua": refusing("first") });
  const server = await serve(t, scratch(t, "a.world"), { game, words: ["--watch"] });
  const ann = await clientOf(server, "ann");
  const verdict = () => ann.commands.dry.placePart({ position: [9, 1, 9] }).refusal?.detail;
  assert.equal(verdict(), "first");
  writeFileSync(join(game, "rules.lua"), "function check_place(");
  await until(() => /rules\.lua:1: .*is kept/s.test(server.output()));
  assert.equal((await server.run([{ op: "place_part", position: [9, 1, 9] }]))[0].detail, "first");
  writeFileSync(join(game, "rules.lua"), "");
  await until(() => /is empty.*is kept/s.test(server.output()));
  writeFileSync(join(game, "rules.lua"), refusing("second"));
  await until(() => verdict() === "second");
  writeFileSync(join(game, "game.toml"), 'name = "Plain"');
  await until(() => ann.game().name === "Plain" && verdict() === undefined);
  assert.ok((await ann.commands.placePart({ position: [9, 1, 9] })).ok);
});

test("the clock of a served world runs, outlives a kill, and stands meanwhile", async (t) => {
  const game = gameWith(t, {
    "game.toml": scripted,
    "rules.lua": 'every(0.1, function() game.add_trait({ name = "beats", value = 1 }) end)',
  });
  const world = scratch(t, "a.world");
  const server = await serve(t, world, { game });
  const questions = [{ op: "clock" }, { op: "get_trait", name: "beats" }];
  let seen = 0;
  while (seen < 5) {
    seen = (await server.run(questions))[1].value ?? 0;
  }
  await server.stop("SIGKILL");
  const [{ seconds }, { value }] = run(questions, world, game);
  assert.ok(value >= seen);
  assert.equal(value, Math.floor(seconds * 10 + 1e-6));
  assert.equal(run(questions, world, game)[0].seconds, seconds);
});
