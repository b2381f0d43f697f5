import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient, createRoom } from "trowel";

export async function until(holds) {
  for (let waits = 0; !holds(); ++waits) {
    assert.ok(waits < 6000, `never: ${holds}`);
    await sleep(5);
  }
}

/** A room of the npm package, and a client that has joined it as ann. */
export async function together(t, options = {}, clientOptions = options) {
  const [room, client] = [await createRoom(options), await createClient(clientOptions)];
  t.after(() => room.dispose());
  await client.join(room, "ann");
  return { room, client };
}
