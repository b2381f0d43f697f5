// Sessions with the released `trowel run`, which between them use every operation. Each request's line is followed by
// its answer's.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { answersIn, program, scratch } from "../support/program.js";

const folder = join(import.meta.dirname, "frozen/transcripts");
/** The wording of a message and the corners of a path are not promised. Only their types must stay. */
const unpromised = new Set(["detail", "error", "points"]);

const hasFields = (value) => value instanceof Object && !Array.isArray(value);

/** The answer without what may differ from its record: the fields that have been added since, and unpromised values. */
function asRecorded(answer, recorded, name) {
  if (unpromised.has(name)) {
    return answer?.constructor === recorded?.constructor && answer !== undefined ? recorded : answer;
  }
  if (Array.isArray(answer) && Array.isArray(recorded)) {
    return answer.map((item, index) => asRecorded(item, recorded[index]));
  }
  if (hasFields(answer) && hasFields(recorded)) {
    return Object.fromEntries(Object.keys(recorded).map((key) => [key, asRecorded(answer[key], recorded[key], key)]));
  }
  return answer;
}

for (const name of ["parts", "pieces", "access", "motion", "restoring", "errors"]) {
  test(`trowel run answers as the release did: ${name}`, (t) => {
    const lines = readFileSync(join(folder, `${name}.jsonl`), "utf8")
      .trim()
      .split("\n");
    const requests = lines.filter((_, index) => index % 2 === 0);
    const recorded = lines.filter((_, index) => index % 2 === 1).map((line) => JSON.parse(line));
    const options = { input: requests.join("\n"), cwd: scratch(t, "."), encoding: "utf8", env: {}, timeout: 60_000 };
    const { status, stdout, stderr } = spawnSync(program, ["run", folder, "--world", "new.world"], options);
    const answers = answersIn(stdout);
    assert.equal(answers.length, requests.length, stderr);
    for (const [index, request] of requests.entries()) {
      assert.deepEqual({ request, ...asRecorded(answers[index], recorded[index]) }, { request, ...recorded[index] });
    }
    assert.equal(status, recorded.some((answer) => "error" in answer) ? 1 : 0);
  });
}
