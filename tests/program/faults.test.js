import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { answersIn, root, run, scratch, shared, trowel } from "../support/program.js";

// Scripts on which the first release went wrong. The library's tests cover each kind without them.
const { path: folder, skip } = shared("faults");

function linesIn(path) {
  return answersIn(readFileSync(path, "utf8"));
}

function play(t, name, game) {
  const world = scratch(t, "fault.world");
  return run(linesIn(join(folder, `${name}.jsonl`)), world, game ? join(folder, game) : "sandbox");
}

const verdicts = (answers) => answers.map((answer) => answer.refusal ?? "ok");

test("a tower has paths, floors go on slabs, a pile stops and a walk on balls goes on", { skip }, (t) => {
  assert.ok(play(t, "tower").every((answer) => answer.ok));
  assert.equal(play(t, "floors-on-slabs").at(-1).ids.length, 9900);
  assert.equal(play(t, "loose-pile").at(-1).moving, 0);
  const [x, y] = play(t, "walk-on-balls").at(-1).position;
  assert.ok(x > 4 && y > 20, `${x} ${y}`);
});

test("a neighbour's ball leaves a protected part in its plot", { skip }, (t) => {
  assert.deepEqual(play(t, "loose-knocked-out-of-plot", "plots").at(-1).object.position, [4, 1, 0]);
});

test("any member demolishes a slab that has toppled onto closed land", { skip }, (t) => {
  assert.equal(play(t, "loose-onto-closed", "plots").at(-1).ok, true);
});

test("a long gate opens into its own plot", { skip }, (t) => {
  const answers = play(t, "gate-over-border", "plots");
  assert.equal(answers[9].open, true);
  assert.ok(answers[10].solids[0].position[0] < -4, JSON.stringify(answers[10]));
});

test("a gate's image swings about the mirrored end", { skip }, (t) => {
  const leaves = play(t, "mirror-gate").slice(-2);
  assert.deepEqual(
    leaves.map(({ solids }) => solids[0].position[2]),
    [-3.85, 3.85],
  );
});

test("pieces in another's storage leave their placer's quota free", { skip }, (t) => {
  assert.deepEqual(verdicts(play(t, "quota-held-by-another", "quota")).slice(5, 7), ["ok", "ok"]);
});

test("two parts are not resized or moved into each other", { skip }, (t) => {
  const answers = verdicts(play(t, "overlap-within-command", "no-overlap"));
  assert.equal(answers[5], "blocked");
});

test("the walls that shut in the claims' spawn are refused on its road", { skip }, (t) => {
  const starter = linesIn(join(root, "games", "claims", "starter.jsonl"));
  const attack = linesIn(join(folder, "spawn-walled-in.jsonl")).slice(starter.length);
  const answers = run([...starter, ...attack], scratch(t, "claims.world"), "claims");
  assert.ok(answers.at(-2).position[2] > 60 && answers.at(-1).position[2] < -40, JSON.stringify(answers.slice(-2)));
});

test("the claims' road takes no wall anywhere between the edges of its grid", () => {
  const [road] = linesIn(join(root, "games", "claims", "starter.jsonl"));
  const walls = [-200, -13, 12, 199].map((z) => ({ op: "place", piece: "wall", cell: [0, 0, z], turns: 1 }));
  const details = run([road, ...walls], null, "claims").map((answer) => answer.detail);
  assert.deepEqual(details.slice(1), Array(4).fill("Posts only on the road"));
});

test("a dry begin opens no restoration, and a dry end closes none", () => {
  const setTo = (value) => ({ op: "set_trait", name: "weather", value });
  const weather = { op: "get_trait", name: "weather" };
  assert.equal(run([setTo("sun"), { op: "begin", dry: true }, setTo("rain"), weather]).at(-1).value, "rain");
  const lines = [setTo("sun"), { op: "begin" }, { op: "end", dry: true }, setTo("rain"), { op: "end" }, weather];
  assert.equal(run(lines).at(-1).value, "sun");
});

test("a world says when its game or its grid has changed, and a claim's circle follows its piece", (t) => {
  const world = scratch(t, "moved.world");
  const lantern = { op: "place", for: "ann", piece: "lantern", cell: [10, 0, 10] };
  run([{ op: "join", player: "ann" }, lantern], world, "claims");
  const question = JSON.stringify({ op: "get", id: 2 });
  const { stdout, stderr } = trowel(["run", "island", "--world", world], question);
  assert.deepEqual(answersIn(stdout)[0].area.position, [10.5, 0, 10.5]);
  assert.match(stderr, /last played in the game "Claims", and this game is "Island"/);
  assert.match(stderr, /the grid has changed under this world, from cell_size 2,.* to cell_size 1,/);
  assert.match(stderr, /the ground has changed under this world/);
  assert.equal(trowel(["run", "claims", "--world", world], question).stderr, "");
});
