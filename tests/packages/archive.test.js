import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const [archive] = globSync(join(import.meta.dirname, "../../build/packages/*.tar.gz"));
const outside = mkdtempSync(join(tmpdir(), "trowel-"));
const folder = join(outside, "any folder");
mkdirSync(folder);
execFileSync("tar", ["--extract", "--file", archive, "--strip-components=1", "--directory", folder]);

// The support files read this as they load.
process.env.TROWEL_PROGRAM = join(folder, "bin/trowel");
const { root, scratch, serve } = await import("../support/program.js");
const { launch, Tab } = await import("../support/browser.js");
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(outside, { recursive: true });
});

for (const game of ["sandbox", "island", "claims", "fort"]) {
  test(`the archive serves ${game}, with nothing from the checkout and only glibc from the system`, async (t) => {
    const server = await serve(t, scratch(t, "a.world"), { game });
    const mapped = new Set(readFileSync(`/proc/${server.id}/maps`, "utf8").match(/\/.*\.so\b.*/g));
    const foreign = [...mapped].filter((path) => !path.startsWith(folder));
    assert.ok(mapped.size > foreign.length);
    assert.deepEqual(
      foreign.filter((path) => path.startsWith(root) || !/\/(ld-linux.*|lib(c|m|dl|rt|pthread|resolv))\.so/.test(path)),
      [],
    );
    const tab = await Tab.open(t, browser, server);
    assert.match(await tab.status(), new RegExp(game, "i"));
  });
}
