import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { freePort } from "./http.js";
import { root } from "./program.js";

export const password = "s3cret-of-the-database";
const env = { PGPASSWORD: password, PGHOST: "127.0.0.1", PGUSER: "trowel", PGDATABASE: "postgres", LC_ALL: "C" };

/** PostgreSQL will not run as root, so root gets another number in a user namespace. */
function command(tool, ...words) {
  const all = [join(root, ".pixi/envs/postgres/bin", tool), ...words];
  return process.getuid() === 0 ? ["/usr/bin/unshare", ["--user", "--map-user=1000", ...all]] : [all[0], all.slice(1)];
}

async function outputOf(tool, ...words) {
  return (await promisify(execFile)(...command(tool, ...words), { env, timeout: 60_000 })).stdout.trim();
}

export function urlOf(...ports) {
  return `postgresql://trowel:${password}@${ports.map((port) => `127.0.0.1:${port}`).join(",")}/postgres`;
}

/** A server of its own, on loopback, which goes when the test ends. */
export class Postgres {
  static async create(test, { port, parent = tmpdir(), standbyOf } = {}) {
    const server = new Postgres(mkdtempSync(join(parent, "trowel-postgres-")), port ?? (await freePort()));
    test.after(() => server.remove());
    if (standbyOf) {
      await outputOf("pg_basebackup", "-D", server.data, "-p", `${standbyOf.port}`, "-R", "-c", "fast", "--no-sync");
    } else {
      const passwordFile = join(server.folder, "password");
      writeFileSync(passwordFile, password);
      await outputOf(
        "initdb",
        server.data,
        "-U",
        "trowel",
        "-A",
        "scram-sha-256",
        "--pwfile",
        passwordFile,
        "--no-sync",
      );
      const settings = ["listen_addresses = '127.0.0.1'", "unix_socket_directories = ''", "wal_keep_size = 256MB"];
      appendFileSync(join(server.data, "postgresql.conf"), `${settings.join("\n")}\n`);
    }
    await server.start();
    return server;
  }

  constructor(folder, port) {
    Object.assign(this, { folder, port, data: join(folder, "data"), url: urlOf(port) });
  }

  async start() {
    this.process = spawn(...command("postgres", "-D", this.data, "-p", `${this.port}`), { env, stdio: "ignore" });
    this.exit = once(this.process, "exit");
    for (let tries = 0; !(await this.sql("SELECT 1").catch(() => false)); ++tries) {
      assert.ok(tries < 600 && this.process.exitCode === null, "PostgreSQL did not start");
      await sleep(50);
    }
  }

  /** SIGINT is a fast shutdown, and SIGQUIT is as good as a crash. */
  async stop(signal = "SIGQUIT") {
    this.process?.kill(signal);
    await this.exit;
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  sql(text) {
    return outputOf("psql", "-p", `${this.port}`, "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", text);
  }
}

/** A link to a port on loopback that a test can break. */
export class Link {
  static async create(test, target) {
    const link = new Link(target);
    await once(link.server.listen(0, "127.0.0.1"), "listening");
    link.port = link.server.address().port;
    test.after(() => {
      link.reset();
      link.server.close();
    });
    return link;
  }

  sockets = new Set();
  /** What the sender has written is held back while it is cut, and arrives late once it is mended. */
  isCut = false;
  /** Called with what a client sends. If it answers true, that is passed on, but the client gets no answer. */
  losesAnswerTo = () => false;

  constructor(target) {
    this.server = createServer({ noDelay: true }, (client) => {
      const server = connect({ port: target, host: "127.0.0.1", noDelay: true });
      this.carry(client, server, (bytes) => this.losesAnswerTo(bytes) && server.once("data", () => client.destroy()));
      this.carry(server, client, () => {});
    });
  }

  carry(from, to, inspect) {
    this.sockets.add(from);
    from.on("error", () => {});
    from.on("close", () => this.sockets.delete(from) && setImmediate(() => to.end()));
    from.on("data", (bytes) => {
      inspect(bytes);
      setImmediate(() => to.write(bytes));
    });
    if (this.isCut) {
      from.pause();
    }
  }

  setCut(isCut) {
    this.isCut = isCut;
    for (const socket of this.sockets) {
      socket[isCut ? "pause" : "resume"]();
    }
  }

  reset() {
    for (const socket of this.sockets) {
      socket.destroy();
    }
  }
}
