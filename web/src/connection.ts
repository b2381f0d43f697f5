import { type Admission, isFinal, isRebuff, join } from "./door.ts";
import type { Session } from "./session.ts";

const firstRetryMilliseconds = 250;
const slowestRetryMilliseconds = 3000;
/** The room says something every two seconds. */
const listenMilliseconds = 3000;
const firstPatience = 3;

function roomAddress(): URL {
  const address = new URL("room", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  return address;
}

/**
 * Carries the session's messages over one WebSocket, until that closes or has been silent for `patience` checks.
 * Checks are counted, and not time, so that a page which was itself held up does not blame the room.
 */
function converse(session: Session, patience: number): Promise<"closed" | "silent"> {
  const socket = new WebSocket(roomAddress());
  socket.binaryType = "arraybuffer";
  let silences = 0;
  socket.onopen = () => session.connect((message) => socket.send(message));
  socket.onmessage = (event: MessageEvent<ArrayBuffer>) => {
    silences = 0;
    session.receive(new Uint8Array(event.data));
  };
  return new Promise((resolve) => {
    const end = (cause: "closed" | "silent"): void => {
      clearInterval(listener);
      Object.assign(socket, { onopen: null, onmessage: null, onclose: null });
      socket.close();
      resolve(cause);
    };
    const listener = setInterval(() => ++silences > patience && end("silent"), listenMilliseconds);
    socket.onclose = () => end("closed");
  });
}

/** Until the room will have this browser again. A WebSocket that is refused does not say why, and this does. */
async function awaitRoom(session: Session, { world }: Admission): Promise<void> {
  for (let delay = firstRetryMilliseconds; ; delay = Math.min(2 * delay, slowestRetryMilliseconds)) {
    // Spread out, so that a full room does not come back all at once.
    await new Promise((resolve) => setTimeout(resolve, delay * (0.5 + Math.random())));
    const answer = await join();
    if (isRebuff(answer) && !isFinal(answer)) {
      continue;
    }
    if (isRebuff(answer)) {
      session.exclusion.value = answer.line;
    } else if (answer.world !== world || answer.name === null) {
      session.exclusion.value = answer.world === world ? "You have been signed out." : "Another world is here now.";
    }
    return;
  }
}

/** For as long as the room and the page can go on with each other. */
export async function keepConnected(session: Session, admission: Admission): Promise<void> {
  let patience = firstPatience;
  while (session.exclusion.value === null) {
    // On a slow line, one long message looks just like silence.
    patience = (await converse(session, patience)) === "silent" ? 2 * patience : patience;
    session.disconnect();
    if (session.exclusion.value === null) {
      await awaitRoom(session, admission);
    }
  }
}
