import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { scratch } from "../support/program.js";
import { encodeSamples, record, recordedVersions, samplesIn } from "./protocol/golden.js";

const today = samplesIn(encodeSamples());

test("each message and command has the bytes that were recorded for this version of the protocol", () => {
  const newest = recordedVersions().at(-1);
  assert.equal(today.version, newest.version, "The version is not the newest recorded. Run ./dev record-protocol.");
  const differing = Object.keys({ ...newest, ...today }).filter((name) => today[name] !== newest[name]);
  assert.ok(differing.length === 0, `Changed: ${differing}. Raise protocol_version, and run ./dev record-protocol.`);
});

test("Hello and Farewell are alike in every version, so that any two can tell that they differ", () => {
  for (const samples of recordedVersions()) {
    assert.equal(samples["ToRoom.Hello"], Buffer.from([0, Number(samples.version)]).toString("hex"));
    assert.equal(samples["ToPage.Farewell"], Buffer.from("\x00\x07Goodbye").toString("hex"));
  }
});

test("a version is recorded only once", (t) => {
  const folder = scratch(t, ".");
  const path = record(folder);
  assert.deepEqual(samplesIn(readFileSync(path, "utf8")), today);
  writeFileSync(path, "earlier bytes");
  assert.throws(() => record(folder), /recorded already/);
  assert.equal(readFileSync(path, "utf8"), "earlier bytes");
});
