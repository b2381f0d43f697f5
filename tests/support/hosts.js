import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "trowel";
import { answersIn, gameWith, keyIn, linesOf, portsOfEndedTests, scratch, start, trowel } from "./program.js";

export async function eventually(holds, seconds = 60) {
  for (const end = Date.now() + 1000 * seconds; !(await holds()); await sleep(20)) {
    assert.ok(Date.now() < end, `never: ${holds}`);
  }
}

export function plainGame(test) {
  return gameWith(test, { "game.toml": 'name = "Plain"\n' });
}

export function keyFor(place) {
  const { stdout, stderr } = trowel(["key", "--worlds", place]);
  assert.match(stdout, /^[\da-f]{64}\n$/, stderr);
  return stdout.trim();
}

/** The ways into a running `trowel serve --worlds`, or into a load balancer in front of some. */
export class Host {
  constructor(url, key, process = {}) {
    Object.assign(this, process, { url, key, port: Number(new URL(url).port) });
  }

  async ask(method, route, { body, key = this.key, headers = {} } = {}) {
    const response = await fetch(this.url + route, {
      method,
      body,
      headers: { authorization: `Bearer ${key}`, ...headers },
      signal: AbortSignal.timeout(60_000),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get("content-type") === "application/json";
    const cookie = response.headers.get("set-cookie")?.split(";")[0];
    return { status: response.status, body: isJson ? JSON.parse(bytes) : `${bytes}`, bytes, cookie };
  }

  /** Answers the owner's link. */
  async make(world) {
    const { status, body } = await this.ask("PUT", `worlds/${world}`);
    assert.equal(status, 201, JSON.stringify(body));
    return body.link;
  }

  async run(world, operations, options = {}) {
    const { status, body } = await this.ask("POST", `w/${world}/run`, { body: linesOf(operations), ...options });
    assert.equal(status, 200, JSON.stringify(body));
    return answersIn(body);
  }

  async partCount(world) {
    return (await this.run(world, [{ op: "stats" }]))[0].parts;
  }

  join(world, body, cookie = "") {
    return this.ask("POST", `w/${world}/join`, { body: JSON.stringify(body), key: "", headers: { cookie } });
  }

  /** Of a new member. */
  async cookieOf(world, player) {
    const [, { link }] = await this.run(world, [
      { op: "join", player, role: "member" },
      { op: "link", player },
    ]);
    return (await this.join(world, { key: keyIn(link) })).cookie;
  }

  async metric(name) {
    const line = (await this.ask("GET", "metrics")).body.split("\n").find((each) => each.startsWith(`${name} `));
    return Number(line.split(" ").at(-1));
  }
}

export async function serveWorlds(test, place, { game = "sandbox", key, port = 0, words = [] } = {}) {
  let host = null;
  test.after(() => portsOfEndedTests.add(host?.port));
  const env = { TMPDIR: scratch(test, "temporary") };
  mkdirSync(env.TMPDIR);
  const process = start(test, ["serve", game, "--worlds", place, "--port", `${port}`, ...words], env);
  for await (const line of process.lines) {
    const [, url] = line.match(/^(?:It listens|The lobby is) at (\S+)/) ?? [];
    if (url) {
      host = new Host(url, key ?? keyFor(place), { ...process, temporary: env.TMPDIR });
      portsOfEndedTests.delete(host.port);
      return host;
    }
  }
  assert.fail(`the server printed no address: ${process.output()}`);
}

/** A real client, which reconnects as the page does, and places parts that each have a name of their own. */
export class Builder {
  /** `pickHost` is called for each connection. */
  static async join(test, world, name, pickHost) {
    const builder = new Builder(world, name, await pickHost().cookieOf(world, name), await createClient());
    test.after(() => builder.leave());
    builder.keepConnected(pickHost);
    await eventually(() => builder.client.state().isLoaded);
    return builder;
  }

  /** The name of each part that the room has said is saved, by its id. */
  answered = new Map();
  refusals = [];
  sent = 0;
  connections = 0;
  /** In milliseconds, with any wait for a connection. */
  slowest = 0;

  constructor(world, name, cookie, client) {
    Object.assign(this, { world, name, cookie, client });
  }

  async keepConnected(pickHost) {
    while (!this.hasLeft) {
      this.socket = new WebSocket(`${pickHost().url}w/${this.world}/room`, { headers: { cookie: this.cookie } });
      await this.converse(this.socket);
      await sleep(50 + 100 * Math.random());
    }
  }

  converse(socket) {
    return new Promise((resolve) => {
      this.hangUp = () => {
        clearTimeout(silence);
        Object.assign(socket, { onopen: null, onmessage: null, onclose: null, onerror: null });
        socket.close();
        this.client.disconnect();
        this.hangUp = null;
        resolve();
      };
      const silence = setTimeout(this.hangUp, 10_000);
      Object.assign(socket, { binaryType: "arraybuffer", onclose: this.hangUp, onerror: this.hangUp });
      socket.onopen = () => {
        this.connections += 1;
        this.client.connect((message) => socket.send(message));
      };
      socket.onmessage = ({ data }) => {
        silence.refresh();
        this.client.receive(data);
      };
    });
  }

  get unanswered() {
    return this.sent - this.answered.size - this.refusals.length;
  }

  async place() {
    const start = Date.now();
    await eventually(() => this.hasLeft || this.client.state().isLive, 120);
    const [count, name] = [this.sent, `${this.name} ${this.sent++}`];
    const position = [3 * (count % 100), 1, 3 * (Math.floor(count / 100) % 100)];
    const outcome = await this.client.commands.placePart({ position, name });
    this.slowest = Math.max(this.slowest, Date.now() - start);
    if (outcome.ok) {
      this.answered.set(outcome.id, name);
    } else {
      this.refusals.push(outcome.refusal);
    }
    return outcome;
  }

  /** Until `rest`, with a few edits on their way at any time. */
  build() {
    const keepPlacing = async () => {
      while (this.isBuilding) {
        await this.place();
        await sleep(100 * Math.random() + 30);
      }
    };
    this.isBuilding = true;
    this.work = Promise.all([keepPlacing(), keepPlacing()]);
  }

  async rest() {
    this.isBuilding = false;
    await eventually(() => this.unanswered === 0);
    await this.work;
  }

  leave() {
    Object.assign(this, { hasLeft: true, isBuilding: false });
    this.hangUp?.();
  }
}

/** Answers how many seconds it took for each to have a new edit saved. */
export async function awaitProgress(builders) {
  const [start, sent] = [Date.now(), builders.map((builder) => builder.sent)];
  await eventually(() =>
    builders.every(({ answered, refusals }, index) => answered.size + refusals.length > sent[index]),
  );
  return (Date.now() - start) / 1000;
}

export function backUp(test, place, world) {
  const copy = scratch(test, `${world}.world`);
  const { stderr } = trowel(["backup", copy, "--worlds", place, "--name", world]);
  assert.ok(existsSync(copy), stderr);
  return copy;
}

/** The world has exactly the parts that its builders were told are saved, once each. Answers how many. */
export function assertHoldsAllAnswered(test, place, world, builders) {
  const own = builders.filter((builder) => builder.world === world);
  const answered = own.flatMap((builder) => [...builder.answered]);
  const questions = [{ op: "stats" }, ...answered.map(([id]) => ({ op: "get", id }))];
  const { stdout } = trowel(["run", plainGame(test), "--world", backUp(test, place, world)], linesOf(questions));
  const [stats, ...parts] = answersIn(stdout);
  assert.deepEqual(
    own.flatMap(({ refusals }) => refusals),
    [],
  );
  assert.deepEqual(
    parts.map(({ object }) => object?.name),
    answered.map(([, name]) => name),
  );
  assert.equal(stats.parts, answered.length);
  return answered.length;
}
