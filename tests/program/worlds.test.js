import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, run, scratch, serve } from "../support/program.js";

// Each world there was saved by the version of its format, from build.jsonl, and is never saved again.
const kept = join(root, "tests", "worlds");
const asked = JSON.parse(readFileSync(join(kept, "answers.json"), "utf8"));

function copyOf(t, name) {
  const world = scratch(t, name);
  copyFileSync(join(kept, name), world);
  return world;
}

const formatOf = (world) => readFileSync(world).readUInt32BE(60);

for (const name of readdirSync(kept).filter((file) => file.endsWith(".world"))) {
  test(`${name} opens whole, and again after it has been written`, (t) => {
    const world = copyOf(t, name);
    const expectWhole = () => {
      const answers = run(
        asked.map(({ question }) => question),
        world,
        kept,
      );
      // Later versions may add fields.
      assert.partialDeepStrictEqual(
        answers,
        asked.map(({ answer }) => answer),
      );
    };
    expectWhole();
    assert.deepEqual(
      run(
        [
          { op: "place_part", position: [0, 9, 0] },
          { op: "demolish", id: 9 },
        ],
        world,
        kept,
      ),
      [{ ok: true, id: 9 }, { ok: true }],
    );
    expectWhole();
  });
}

test("a world of the present format is kept", (t) => {
  const world = scratch(t, "new.world");
  run([], world);
  assert.equal(formatOf(join(kept, `format-${formatOf(world)}.world`)), formatOf(world));
});

test("a link that a world gave out in format 4 still signs its player in, and who was removed stays out", async (t) => {
  const server = await serve(t, copyOf(t, "format-4.world"), { game: kept });
  const links = JSON.parse(readFileSync(join(kept, "links.json"), "utf8"));
  assert.partialDeepStrictEqual((await server.join({ key: links.Zoë })).body, { name: "Zoë", role: "member" });
  assert.equal((await server.join({ key: links.Vic })).body.error, "removed");
});

test("format 5 keeps an open gate, and a fallen part with where it was put", (t) => {
  const world = scratch(t, "moved.world");
  copyFileSync(join(kept, "moved", "format-5.world"), world);
  const questions = [1, 3].map((id) => ({ op: "get", id }));
  // It lies on closed land, but was put above that.
  const [gate, part, clearing] = run([...questions, { op: "demolish", as: "Zoë", id: 3 }], world, kept);
  assert.deepEqual([gate.object.open, Math.round(part.object.position[1]), clearing.ok], [true, 1, true]);
});
