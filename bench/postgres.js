// Runs a PostgreSQL server in a folder, and prints its URL, until it is sent SIGTERM: node postgres.js FOLDER
import { once } from "node:events";
import { Postgres } from "../tests/support/postgres.js";

const server = await Postgres.create({ after: () => {} }, { parent: process.argv[2] });
console.log(`url: ${server.url}`);
await once(process, "SIGTERM");
await server.remove();
