import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { launch, Tab } from "../support/browser.js";
import { freePort } from "../support/http.js";
import { partCount, root, run, scratch, serve } from "../support/program.js";
import { view } from "../support/sandbox.js";

const browser = await launch(["--host-resolver-rules=MAP build.example.com 127.0.0.1"]);
after(() => browser.close());

/** With the manual's own configuration, but for its ports, its certificate and the folder that the room is in. */
async function startNginx(t, folder, { port, roomPort, path }) {
  const subject = ["-subj", "/CN=build.example.com", "-keyout", "privkey.pem", "-out", "fullchain.pem"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject], {
    cwd: folder,
    stdio: "ignore",
  });
  const site = readFileSync(join(root, "docs", "hosting.md"), "utf8")
    .match(/```nginx\n([^`]+)```/)[1]
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(":8080", `:${roomPort}`)
    .replaceAll(/location (= )?\//g, `location $1${path}`)
    .replaceAll("/etc/letsencrypt/live/build.example.com", folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`);
  const configuration = `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log access.log; ${temporary.join(" ")} ${site} }`;
  writeFileSync(join(folder, "nginx.conf"), configuration);
  const nginx = spawn("/usr/sbin/nginx", ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], { stdio: "inherit" });
  t.after(() => nginx.kill("SIGKILL"));
  while (!existsSync(join(folder, "nginx.pid")) && nginx.exitCode === null) {
    await setTimeout(20);
  }
}

for (const path of ["/", "/castle/"]) {
  test(`behind nginx at ${path}, two build together over TLS, and no secret is in its log`, async (t) => {
    const world = scratch(t, "proxied.world");
    run([], world);
    const [port, roomPort] = [await freePort(), await freePort()];
    const url = `https://build.example.com:${port}${path}`;
    const server = await serve(t, world, { port: roomPort, words: ["--url", url] });
    await startNginx(t, dirname(world), { port, roomPort, path });

    const [owner, member] = [
      await Tab.blank(t, browser, { ignoreHTTPSErrors: true }),
      await Tab.blank(t, browser, { ignoreHTTPSErrors: true }),
    ];
    await owner.comeIn(server.link, "Olive", view);
    await owner.button("Players").click();
    await owner.button("Make an invite link").click();
    await member.comeIn(await owner.field("Invite link").inputValue(), "Ada", view);
    await member.page.keyboard.press("q");
    await member.click([0, 0, 0]);
    await owner.shows("1 part");
    assert.partialDeepStrictEqual(await member.page.context().cookies(), [{ secure: true, httpOnly: true }]);

    await server.stop("SIGTERM");
    await member.shows("Reconnecting…");
    const again = await serve(t, world, { port: roomPort, words: ["--url", url] });
    await member.shows("Saved");
    const metrics = await (await browser.newPage({ ignoreHTTPSErrors: true })).goto(`${url}metrics`);
    assert.equal(metrics.status(), 403);
    await again.stop("SIGTERM");
    assert.equal(partCount(world), 1);
    assert.doesNotMatch(readFileSync(join(dirname(world), "access.log"), "utf8"), /\w{64}/);
  });
}
