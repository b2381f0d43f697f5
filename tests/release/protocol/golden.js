// The golden bytes of each version of the protocol.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../support/program.js";

export const goldenFolder = join(import.meta.dirname, "golden");

/** Each line is a name and a value. The first gives the `version`, and the rest give bytes in hexadecimal. */
export function samplesIn(text) {
  return Object.fromEntries(
    text
      .trim()
      .split("\n")
      .map((line) => line.split(" ")),
  );
}

export function encodeSamples() {
  return execFileSync(join(root, "build/bin/trowel_protocol_samples"), { encoding: "utf8", stdio: "pipe" });
}

/** The samples of each recorded version, oldest first. */
export function recordedVersions() {
  const versions = readdirSync(goldenFolder).map((file) => samplesIn(readFileSync(join(goldenFolder, file), "utf8")));
  return versions.sort((first, second) => first.version - second.version);
}

/** Writes today's version's file, and gives its path. Throws if there is one already. */
export function record(folder) {
  const text = encodeSamples();
  const { version } = samplesIn(text);
  const path = join(folder, `version-${version}.txt`);
  try {
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    const advice = `Version ${version} is recorded already. Raise protocol_version in src/net/protocol/messages.hpp.`;
    throw error.code === "EEXIST" ? new Error(advice) : error;
  }
  return path;
}
