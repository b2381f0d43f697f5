import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Quaternion, Vector3 } from "three";
import { gameWith, run, scratch, shared, trowel } from "../support/program.js";

const part = (x, more = {}) => ({ op: "place_part", position: [x, 1, 0], ...more });
const hostile = '</string><b>&amp; "x"\n城 مرحبا 🏰';
const lights = [
  { color: "#ff8000", range: 12.5, brightness: 0.3 },
  { color: "#0000ff", range: 20, brightness: 2, angle: 45, face: "top" },
  { color: "#ffffff", range: 8, brightness: 1, angle: 120, face: "left", surface: true },
];
const sign = { text: hostile, face: "back", color: "#102030" };
const castle = [
  ...lights.map((light, index) => part(4 * index, { light })),
  part(12, { sign }),
  { op: "group", ids: [1, 2], name: "Tür <1>" },
  { op: "group", ids: [1, 2, 3, 4], name: "Castle", nest: true },
];

/** Each part's groups, light and sign, from left to right. */
function contentsOf(world) {
  const [{ ids }] = run([{ op: "find" }], world);
  const answers = run(
    ids.flatMap((id) => [
      { op: "get", id },
      { op: "groups", id },
    ]),
    world,
  );
  return ids
    .map((_, index) => ({ ...answers[2 * index].object, names: answers[2 * index + 1].groups.map(({ name }) => name) }))
    .sort((one, other) => one.position[0] - other.position[0])
    .map(({ names, light, sign, attachments }) => ({ names, light, sign, attachments }));
}

test("groups answer their ids, list their names and parents, and are changed by id", () => {
  const answers = run([
    ...castle,
    { op: "groups" },
    { op: "get", id: 1 },
    { op: "rename_group", group: 1, name: "Tower" },
    { op: "regroup", id: 3, into: 1 },
    { op: "select", group: 1 },
    { op: "ungroup", id: 1 },
    { op: "groups" },
    { op: "rename_group", group: 2, name: "Gone" },
  ]).slice(4);
  assert.deepEqual(answers.slice(0, 3), [
    { ok: true, group: 1 },
    { ok: true, group: 2 },
    {
      ok: true,
      groups: [
        { group: 1, name: "Tür <1>", parent: 2 },
        { group: 2, name: "Castle", parent: null },
      ],
    },
  ]);
  assert.equal(answers[3].object.group, 2);
  assert.deepEqual(answers[6].ids, [1, 2, 3]);
  assert.deepEqual(answers[8].groups, [{ group: 1, name: "Tower", parent: null }]);
  assert.equal(answers[9].detail, "No such group: 2");
});

test("a light and a sign are changed field by field, removed, and held to their limits", () => {
  const set = (fields) => ({ op: "set_properties", id: 1, ...fields });
  const get = { op: "get", id: 1 };
  const answers = run([
    part(0, { light: lights[1], sign }),
    set({ light: { range: 5 }, sign: { text: "🏰".repeat(200) } }),
    { op: "properties", id: 1 },
    set({ sign: { text: "a".repeat(201) } }),
    set({ light: { range: -1 } }),
    set({ light: { face: "up" } }),
    set({ light: null, sign: false }),
    get,
  ]);
  assert.deepEqual(answers[2].properties.light, { ...lights[1], range: 5 });
  assert.equal([...answers[2].properties.sign.text].length, 200);
  assert.deepEqual(
    answers.slice(3, 6).map(({ detail }) => detail),
    ["A sign takes at most 200 characters", "A light's range must be from 0 to 256", "No such light.face: up"],
  );
  assert.deepEqual([answers[7].object.light, answers[7].object.sign], [undefined, undefined]);
});

test("a mirror image has its sign and its spot light facing the mirrored way", () => {
  const normals = {
    right: [1, 0, 0],
    top: [0, 1, 0],
    back: [0, 0, 1],
    left: [-1, 0, 0],
    bottom: [0, -1, 0],
    front: [0, 0, -1],
  };
  const cases = ["block", "wedge", "corner_wedge", "cylinder"].flatMap((shape) =>
    Object.keys(normals).flatMap((face) => ["x", "y", "z"].map((axis) => ({ shape, face, axis }))),
  );
  const answers = run(
    cases.flatMap(({ shape, face, axis }, index) => [
      { op: "place_part", shape, position: [10 * index, 9, 0], light: { face }, sign: { text: "a", face } },
      { op: "mirror", ids: [index + 1], axis },
      { op: "get", id: index + 1 },
    ]),
  );
  for (const [index, { face, axis }] of cases.entries()) {
    const { rotation, light, sign } = answers[3 * index + 2].object;
    const wanted = new Vector3(...normals[face]);
    wanted[axis] *= -1;
    assert.equal(light.face, sign.face);
    assert.ok(new Vector3(...normals[sign.face]).applyQuaternion(new Quaternion(...rotation)).dot(wanted) > 0.99);
  }
});

test("a game limits the lights and the signs that players make, but not its own", (t) => {
  const game = gameWith(t, { "game.toml": "[parts]\nlight_range = 10\nsigns = false\n" });
  const answers = run(
    [
      { op: "join", player: "ann", role: "owner" },
      part(0, { light: { range: 99 }, sign }),
      part(4, { as: "ann", light: { range: 10 } }),
      { op: "translate", as: "ann", ids: [1], offset: [0, 5, 0] },
      part(8, { as: "ann", light: { range: 11 } }),
      { op: "set_properties", as: "ann", id: 2, sign },
    ],
    scratch(t, "a.world"),
    game,
  );
  assert.deepEqual(
    answers.map(({ detail }) => detail),
    [...Array(4), "That light's range is more than this game allows", "This game has no signs on parts"],
  );
});

const pairs = shared("roblox/pairs");
test("the account names custom physical properties in both encodings", { skip: pairs.skip }, () => {
  const [binary, xml] = run(
    ["rbxm", "rbxmx"].map((format) => ({
      op: "import",
      path: join(pairs.path, `physical-properties-acoustics.${format}`),
    })),
  );
  assert.match(binary.warnings.join(), /1 part imported without custom physical properties/);
  assert.deepEqual(binary.warnings, xml.warnings);
});

test("a player writes on a sign piece, and the text goes through copies, blueprints and undo", () => {
  const as = "Ann";
  const answers = run([
    { op: "join", player: as },
    { op: "place", as, piece: "sign", cell: [0, 0, 0] },
    { op: "set_properties", as, id: 1, sign: { text: hostile } },
    { op: "save_blueprint", as, name: "post", id: 1 },
    { op: "paste", as, blueprint: "post", offset: [8, 0, 0] },
    { op: "get", id: 2 },
    ...Array(3).fill({ op: "undo", as }),
    { op: "get", id: 1 },
    { op: "place", as, piece: "torch", cell: [5, 0, 0] },
    { op: "set_properties", as, id: 3, sign: { text: "No" } },
  ]);
  assert.deepEqual(answers[5].object.sign, { text: hostile, face: "back", color: "#2a1a0c" });
  assert.equal(answers[9].object.sign.text, "");
  assert.equal(answers[11].refusal, "invalid");
});

for (const format of ["rbxm", "rbxmx", "rbxl", "rbxlx", "jsonl"]) {
  test(`names, nesting, lights and signs go out to a .${format} and come back`, (t) => {
    const [world, file, again] = ["a.world", `a.${format}`, "b.world"].map((name) => scratch(t, name));
    run(castle, world);
    assert.equal(trowel(["export", file, "--world", world]).status, 0);
    const imported = trowel(["import", file, "--world", again]);
    assert.equal(imported.status, 0, imported.stderr);
    assert.doesNotMatch(imported.stdout + imported.stderr, /left out|studs/);
    assert.deepEqual(contentsOf(again), contentsOf(world));
    assert.deepEqual(contentsOf(again)[1], {
      names: ["Castle", "Tür <1>"],
      light: lights[1],
      sign: undefined,
      attachments: undefined,
    });
  });
}

test("a SurfaceGui as people make them becomes plain text, and the account names what is dropped", (t) => {
  const item = (name, properties = "", children = "") =>
    `<Item class="${name}"><Properties>${properties}</Properties>${children}</Item>`;
  const label = (text, more = "") => item("TextLabel", `<string name="Text">${text}</string>${more}`);
  const gui = item(
    "SurfaceGui",
    '<token name="Face">1</token>',
    item(
      "Frame",
      "",
      label("&lt;b&gt;Inn&lt;/b&gt; &amp;amp; bar", '<bool name="RichText">true</bool>') + label("Open"),
    ) + label("Secret", '<bool name="Visible">false</bool>'),
  );
  const children =
    gui +
    item("Attachment", "", item("PointLight")) +
    item("SpotLight", '<bool name="Enabled">false</bool>') +
    item("Fire");
  const [file, world] = [scratch(t, "inn.rbxmx"), scratch(t, "a.world")];
  writeFileSync(file, `<roblox version="4">${item("Part", '<token name="TopSurface">3</token>', children)}</roblox>`);
  const { stdout, stderr } = trowel(["import", file, "--world", world]);
  const [{ sign, light }] = contentsOf(world);
  assert.deepEqual([sign.text, sign.face, light.range], ["Inn & bar\nOpen", "top", 8]);
  for (const words of ["without studs", "1 Fire", "1 light left out for being off", "without font"]) {
    assert.ok((stdout + stderr).includes(words), `${words} in ${stdout}${stderr}`);
  }
});

const builds = shared("roblox/builds");
test("a real build keeps every light, and the name of every model that has parts", { skip: builds.skip }, (t) => {
  const [file, world] = [join(builds.path, "lobby.rbxmx"), scratch(t, "a.world")];
  assert.equal(trowel(["import", file, "--world", world]).status, 0);
  const xml = readFileSync(file, "utf8");
  const parts = contentsOf(world);
  assert.equal(parts.filter(({ light }) => light).length, xml.match(/class="(Point|Spot|Surface)Light"/g)?.length ?? 0);
  assert.ok(parts.some(({ names }) => names.length > 1));
  for (const name of new Set(parts.flatMap(({ names }) => names))) {
    assert.ok(xml.includes(`name="Name">${name}<`), name);
  }
});

test("objects are aligned and distributed on world and local axes, and a face is extended", () => {
  const turn = [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)];
  const positions = (answers) =>
    answers.slice(-3).map(({ object }) => object.position.map((each) => Number(each.toFixed(6)) + 0));
  const gets = [1, 2, 3].map((id) => ({ op: "get", id }));
  const three = [part(0), part(3, { size: [4, 6, 2], position: [3, 5, 7] }), part(20, { rotation: turn })];
  const after = (...edits) => positions(run([...three, ...edits, ...gets]));
  const ids = [1, 2, 3];

  assert.deepEqual(after({ op: "align", ids, axis: "y", side: "high" }), [
    [0, 7, 0],
    [3, 5, 7],
    [20, 7, 0],
  ]);
  assert.deepEqual(after({ op: "distribute", ids, axis: "x" })[1], [10, 5, 7]);
  assert.deepEqual(after({ op: "align", ids: [1], to: 3, axis: "x", local: true })[0], [10, 1, -10]);
  assert.deepEqual(after({ op: "extend", id: 1, face: "back", to: 2, to_face: "front" })[0], [0, 1, 2.5]);
});
