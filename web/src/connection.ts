import { type Admission, isFinal, isRebuff, join, whyRoomRefuses } from "./auth.ts";
import type { Session } from "./session.ts";

const firstRetryMilliseconds = 250;
const slowestRetryMilliseconds = 3000;
/** The room says something every two seconds. */
const listenMilliseconds = 3000;
const firstPatience = 3;
/** After so many checks in a row that each heard something, the line is taken to be good again. */
const steadyChecks = 10;

function roomAddress(): URL {
  const address = new URL("room", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  return address;
}

type Ending = "refused" | "closed" | "silent";

/**
 * Carries the session's messages over one WebSocket, until that closes or has been silent for `line.patience` checks.
 * Checks are counted, and not time, so that a page which was itself held up does not blame the room.
 */
function converse(session: Session, line: { patience: number }): Promise<Ending> {
  const socket = new WebSocket(roomAddress());
  socket.binaryType = "arraybuffer";
  let silences = 0;
  let steady = 0;
  let hasOpened = false;
  socket.onopen = () => {
    hasOpened = true;
    session.hindrance.value = null;
    session.connect((message) => socket.send(message));
  };
  socket.onmessage = (event: MessageEvent<ArrayBuffer>) => {
    silences = 0;
    session.receive(new Uint8Array(event.data));
  };
  return new Promise((resolve) => {
    const end = (cause: Ending): void => {
      clearInterval(listener);
      Object.assign(socket, { onopen: null, onmessage: null, onclose: null });
      socket.close();
      resolve(cause);
    };
    const listener = setInterval(() => {
      steady = silences === 0 ? steady + 1 : 0;
      line.patience = steady > steadyChecks ? firstPatience : line.patience;
      if (++silences > line.patience) {
        end("silent");
      }
    }, listenMilliseconds);
    socket.onclose = () => end(hasOpened ? "closed" : "refused");
  });
}

/** Until the server answers again, and says whether it still knows this browser. */
async function awaitRoom(session: Session, { world }: Admission, failures: number): Promise<void> {
  for (let doublings = failures; ; doublings += 1) {
    const delay = Math.min(firstRetryMilliseconds * 2 ** doublings, slowestRetryMilliseconds);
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
  const line = { patience: firstPatience };
  let refusals = 0;
  while (session.exclusion.value === null) {
    const ending = await converse(session, line);
    session.disconnect();
    // On a slow line, one long message looks just like silence.
    line.patience *= ending === "silent" ? 2 : 1;
    refusals = ending === "refused" ? refusals + 1 : 0;
    // The first may be a server that was just stopping.
    if (refusals > 1) {
      session.hindrance.value = await whyRoomRefuses();
    }
    if (session.exclusion.value === null) {
      await awaitRoom(session, admission, refusals);
    }
  }
}
