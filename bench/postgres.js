// Runs a PostgreSQL server in a folder, and prints its URL, until it is sent SIGTERM: node postgres.js FOLDER
// At each SIGUSR2 it prints the seconds of processor time that the server has used, and the bytes of its log.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Postgres } from "../tests/support/postgres.js";

const server = await Postgres.create({ after: () => {} }, { parent: process.argv[2] });

/** With that of its children that have ended. Linux counts it in hundredths. */
function secondsUsedBy(id) {
  try {
    const fields = readFileSync(`/proc/${id}/stat`, "utf8").split(") ")[1].split(" ");
    return fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0) / 100;
  } catch {
    return 0; // It has just ended, and so counts with its parent.
  }
}

process.on("SIGUSR2", async () => {
  const { pid } = server.process;
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ");
  const seconds = [...children, pid].reduce((sum, id) => sum + secondsUsedBy(id), 0);
  console.log(`usage: ${seconds} ${await server.sql("SELECT pg_current_wal_lsn() - '0/0'")}`);
});
console.log(`url: ${server.url}`);
await once(process, "SIGTERM");
await server.remove();
