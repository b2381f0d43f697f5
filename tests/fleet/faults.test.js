// Three processes, a primary and a synchronous standby, and builders in four worlds, through one fault after another.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertHoldsAllAnswered, awaitProgress, Builder, keyFor, plainGame, serveWorlds } from "../support/hosts.js";
import { Link, Postgres, password, urlOf } from "../support/postgres.js";

const rounds = Number(process.env.TROWEL_FLEET_ROUNDS ?? 200);
const worlds = ["a", "b", "c", "d"];

/** The database's own account of who wrote what, which no snapshot trims. */
const audit = `
  CREATE TABLE audit (world bigint, record bigint, epoch bigint, holder_epoch bigint, lease bigint, PRIMARY KEY (world, record));
  CREATE FUNCTION note_record() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO audit SELECT id, NEW.record, NEW.epoch, epoch, lease FROM trowel_worlds WHERE id = NEW.world ON CONFLICT DO NOTHING;
    RETURN NULL;
  END $$;
  CREATE TRIGGER audit AFTER INSERT ON trowel_log FOR EACH ROW EXECUTE FUNCTION note_record()`;

const secondWriters = `
  SELECT count(*) FROM (
    SELECT *, lag(record, 1, 0) OVER own AS last_record, lag(epoch, 1, 0) OVER own AS last_epoch, lag(lease) OVER own AS last_lease
    FROM audit WINDOW own AS (PARTITION BY world ORDER BY record)
  ) AS records
  WHERE record <> last_record + 1 OR epoch <> holder_epoch OR epoch < last_epoch OR (epoch = last_epoch AND lease <> last_lease)`;

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

class Fleet {
  random = seeded(20_261_231);
  hosts = [];
  links = [];
  logs = [];

  async setUp(t) {
    this.t = t;
    this.game = plainGame(t);
    this.primary = await Postgres.create(t);
    this.key = keyFor(this.primary.url);
    this.standby = await Postgres.create(t, { standbyOf: this.primary });
    await this.primary.sql(audit);
    await this.primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'");
    await this.primary.sql("SELECT pg_reload_conf()");
    for (const index of [0, 1, 2]) {
      this.links.push(await Promise.all([this.primary, this.standby].map(({ port }) => Link.create(t, port))));
      await this.start(index);
    }
  }

  async start(index) {
    const url = urlOf(...this.links[index].map(({ port }) => port));
    this.hosts[index] = await serveWorlds(this.t, url, {
      game: this.game,
      key: this.key,
      port: this.hosts[index]?.port,
    });
    this.logs.push(this.hosts[index].output);
  }

  anyHost = () => this.hosts[Math.floor(Math.random() * this.hosts.length)];

  /** The index of a process that holds a world. */
  async pickHolder() {
    const holders = await this.primary.sql("SELECT address FROM trowel_worlds JOIN trowel_leases ON process = lease");
    const addresses = holders.split("\n");
    const address = addresses[Math.floor(this.random() * addresses.length)];
    return Math.max(
      0,
      this.hosts.findIndex(({ url }) => url === address),
    );
  }

  /** Either well within a lease, or about as long as one, where the races are. */
  outage() {
    return sleep(this.random() < 0.5 ? 3500 * this.random() : 5500 + 3500 * this.random());
  }
}

const faults = {
  async kill(fleet, index) {
    await fleet.hosts[index].stop("SIGKILL");
    await fleet.start(index);
  },
  async upgrade(fleet, index) {
    assert.equal(await fleet.hosts[index].stop("SIGTERM"), 0);
    await fleet.start(index);
  },
  async freeze(fleet, index) {
    process.kill(fleet.hosts[index].id, "SIGSTOP");
    await fleet.outage();
    process.kill(fleet.hosts[index].id, "SIGCONT");
  },
  async cut(fleet, index) {
    fleet.links[index].map((link) => link.setCut(true));
    await fleet.outage();
    for (const link of fleet.links[index]) {
      if (fleet.random() < 0.5) {
        link.reset();
      }
      link.setCut(false);
    }
  },
  async restart(fleet) {
    await fleet.primary.stop(fleet.random() < 0.5 ? "SIGINT" : "SIGQUIT");
    await fleet.primary.start();
  },
  async promote(fleet) {
    const { primary, standby } = fleet;
    await primary.remove();
    await standby.sql("ALTER SYSTEM SET synchronous_standby_names = '*'");
    await standby.sql("SELECT pg_reload_conf(), pg_promote()");
    fleet.primary = standby;
    fleet.standby = await Postgres.create(fleet.t, { standbyOf: standby, port: primary.port });
  },
};

test(`in ${rounds} faults no answered edit is lost or made twice, and no world has two writers`, {
  timeout: 20_000 * rounds + 60_000,
}, async (t) => {
  const fleet = new Fleet();
  await fleet.setUp(t);
  await Promise.all(worlds.map((world) => fleet.anyHost().make(world)));
  const builders = [];
  for (const world of [...worlds, ...worlds]) {
    builders.push(await Builder.join(t, world, `Bot ${builders.length}`, fleet.anyHost));
    builders.at(-1).build();
  }
  const seconds = Object.fromEntries(Object.keys(faults).map((kind) => [kind, []]));
  for (let round = 0; round < rounds; ++round) {
    const kind = Object.keys(faults)[Math.floor(fleet.random() * Object.keys(faults).length)];
    const holder = await fleet.pickHolder();
    const start = Date.now();
    await faults[kind](fleet, holder);
    await awaitProgress(builders).catch((error) => {
      assert.fail(
        `${error.message} after ${kind} in round ${round}\n${fleet.hosts.map(({ output }) => output().slice(-2000))}`,
      );
    });
    seconds[kind].push((Date.now() - start) / 1000);
    await sleep(300 * fleet.random());
  }
  await Promise.all(builders.map((builder) => builder.rest()));

  const edits = worlds.map((world) => assertHoldsAllAnswered(t, fleet.primary.url, world, builders));
  assert.equal(await fleet.primary.sql(secondWriters), "0");
  const [records, epochs] = (await fleet.primary.sql("SELECT sum(last_record), sum(epoch) FROM trowel_worlds")).split(
    "|",
  );
  assert.equal(await fleet.primary.sql("SELECT count(*) FROM audit"), records);
  assert.ok(fleet.logs.every((output) => !output().includes(password)));
  t.diagnostic(`${edits.join(" + ")} edits in ${records} commits, and ${epochs} takings of a world`);
  for (const [kind, times] of Object.entries(seconds)) {
    const sorted = times.toSorted((first, second) => first - second);
    t.diagnostic(
      `${kind}, ${times.length} times, until all build again: median ${sorted[times.length >> 1]} s, worst ${sorted.at(-1)} s`,
    );
  }
});
