// deploy/nomad as it is, with two clients. scripts/slow-tests.sh runs this where there is no network but loopback.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import {
  assertHoldsAllAnswered,
  awaitProgress,
  Builder,
  eventually,
  Host,
  keyFor,
  plainGame,
} from "../support/hosts.js";
import { Postgres, password } from "../support/postgres.js";
import { program, root, scratch } from "../support/program.js";

const tools = join(root, ".pixi/envs/scheduler/bin");
const deploy = join(root, "deploy/nomad");
const env = { PATH: "/usr/sbin:/usr/bin", CHECKPOINT_DISABLE: "1" };
const url = "http://127.0.0.1:8080/";

async function nomad(...words) {
  return (await promisify(execFile)(join(tools, "nomad"), words, { env, timeout: 90_000 })).stdout;
}

function withDescendants(id) {
  const children = readdirSync(`/proc/${id}/task`).flatMap((thread) =>
    readFileSync(`/proc/${id}/task/${thread}/children`, "utf8").split(" ").filter(Boolean),
  );
  return [id, ...children.flatMap((child) => withDescendants(Number(child)))];
}

/** Answers a function that kills it with all that it has started, as the loss of its machine would. */
function launch(t, log, tool, words) {
  const output = openSync(log, "w");
  const child = spawn(join(tools, tool), words, { env, stdio: ["ignore", output, output] });
  const kill = () => {
    for (const id of child.exitCode === null && !child.killed ? withDescendants(child.pid) : []) {
      id === child.pid ? child.kill("SIGKILL") : process.kill(id, "SIGKILL");
    }
  };
  t.after(kill);
  return kill;
}

/** The first is the server. A client's processes listen from `firstPortOf(index)` on. */
function launchAgent(t, folder, index) {
  const base = 4646 + 10 * index;
  const client = {
    enabled: true,
    servers: ["127.0.0.1:4647"],
    network_interface: "lo",
    cpu_total_compute: 4000,
    min_dynamic_port: firstPortOf(index),
    max_dynamic_port: firstPortOf(index) + 999,
  };
  const settings = {
    name: `agent-${index}`,
    data_dir: join(folder, `agent-${index}`),
    bind_addr: "127.0.0.1",
    advertise: { http: "127.0.0.1", rpc: "127.0.0.1", serf: "127.0.0.1" },
    ports: { http: base, rpc: base + 1, serf: base + 2 },
    ...(index === 0 ? { server: { enabled: true, bootstrap_expect: 1 } } : { client }),
  };
  const file = join(folder, `agent-${index}.json`);
  writeFileSync(file, JSON.stringify(settings));
  return launch(t, `${file}.log`, "nomad", ["agent", "-config", join(deploy, "agent.hcl"), "-config", file]);
}

function firstPortOf(index) {
  return 20_000 + 1000 * index;
}

test("a fleet under Nomad and Traefik outlives an upgrade and the loss of a client", {
  timeout: 300_000,
}, async (t) => {
  assert.deepEqual(Object.keys(networkInterfaces()), ["lo"]);
  const folder = process.env.TROWEL_NOMAD_FOLDER ?? scratch(t, "nomad");
  mkdirSync(folder);
  const database = await Postgres.create(t);
  const balancer = new Host(url, keyFor(database.url));
  const agents = [0, 1, 2].map((index) => launchAgent(t, folder, index));
  await eventually(async () => (await nomad("node", "status").catch(() => "")).match(/ ready/g)?.length === 2);
  launch(t, join(folder, "traefik.log"), "traefik", [`--configFile=${join(deploy, "traefik.yaml")}`]);

  await nomad(
    "var",
    "put",
    "nomad/jobs/trowel",
    `url=${database.url.replace(`:${password}`, "")}`,
    `password=${password}`,
  );
  const variables = [`program=${program}`, `url=${url}`, `game=${plainGame(t)}`].map((each) => `-var=${each}`);
  const runJob = (...more) => nomad("job", "run", ...variables, ...more, join(deploy, "trowel.nomad.hcl"));
  const leases = async () =>
    (await database.sql("SELECT address FROM trowel_leases WHERE expires > now()")).split("\n");
  await runJob();
  await eventually(async () => (await balancer.ask("GET", "healthz")).status === 200);
  assert.equal((await balancer.ask("GET", "metrics")).status, 404);

  const worlds = ["a", "b", "c", "d", "e", "f"];
  const builders = [];
  for (const world of worlds) {
    await balancer.make(world);
    builders.push(await Builder.join(t, world, "Bot", () => balancer));
    builders.at(-1).build();
  }
  const before = await leases();
  await runJob("-var=memory_mib=1024");
  const upgraded = await leases();
  assert.deepEqual(
    [before.length, upgraded.length, upgraded.filter((address) => before.includes(address))],
    [2, 2, []],
  );
  await awaitProgress(builders);
  t.diagnostic(`through the upgrade, the slowest edit took ${Math.max(...builders.map(({ slowest }) => slowest))} ms`);

  const holder = await database.sql("SELECT address FROM trowel_worlds JOIN trowel_leases ON process = lease LIMIT 1");
  const start = Date.now();
  agents[Number(new URL(holder).port) < firstPortOf(2) ? 1 : 2]();
  t.diagnostic(`after the kill, all build again in ${await awaitProgress(builders)} s`);
  await eventually(async () => (await leases()).length === 2 && !(await leases()).includes(holder));
  t.diagnostic(`Nomad has replaced the process within ${(Date.now() - start) / 1000} s`);

  await Promise.all(builders.map((builder) => builder.rest()));
  worlds.map((world) => assertHoldsAllAnswered(t, database.url, world, builders));
});
