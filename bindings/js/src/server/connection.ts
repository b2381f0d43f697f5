import type { Client } from "../index.ts";
import { type Admission, askServer, type ServerError, signIn } from "./sign-in.ts";

export interface ConnectionOptions {
  /** Called when the client may have something new to show: for a page that draws on demand. */
  onChange?(): void;
  /** Called with why the room cannot be joined for now, as when it is full, and with null once it has been. */
  onHindrance?(line: string | null): void;
  /** Ends the connection. Abort it before disposing of the client. */
  signal?: AbortSignal;
}

const firstRetryMilliseconds = 250;
const slowestRetryMilliseconds = 3000;
/** The room says something every two seconds. */
const listenMilliseconds = 3000;
const firstPatience = 3;
/** After so many checks in a row that each heard something, the line is taken to be good again. */
const steadyChecks = 10;

type Ending = "refused" | "closed" | "silent";

/** What lasts from one socket to the next. */
interface Line extends ConnectionOptions {
  client: Client;
  admission: Admission;
  patience: number;
}

/**
 * Carries the client's messages over one WebSocket, until that closes or has been silent for `line.patience` checks.
 * Checks are counted, and not time, so that a page which was itself held up does not blame the room.
 */
function converse(line: Line): Promise<Ending> {
  const socket = new WebSocket(new URL("room", line.admission.address.replace(/^http/, "ws")));
  socket.binaryType = "arraybuffer";
  let silences = 0;
  let steady = 0;
  let hasOpened = false;
  socket.onopen = () => {
    hasOpened = true;
    line.onHindrance?.(null);
    line.client.connect((message) => socket.send(message));
    line.onChange?.();
  };
  socket.onmessage = (event: MessageEvent<ArrayBuffer>) => {
    silences = 0;
    line.client.receive(event.data);
    line.onChange?.();
  };
  return new Promise((resolve) => {
    const end = (cause: Ending): void => {
      clearInterval(listener);
      line.signal?.removeEventListener("abort", close);
      Object.assign(socket, { onopen: null, onmessage: null, onclose: null });
      socket.close();
      line.client.disconnect();
      line.onChange?.();
      resolve(cause);
    };
    const close = (): void => end(hasOpened ? "closed" : "refused");
    const listener = setInterval(() => {
      steady = silences === 0 ? steady + 1 : 0;
      line.patience = steady > steadyChecks ? firstPatience : line.patience;
      if (++silences > line.patience) {
        end("silent");
      }
    }, listenMilliseconds);
    socket.onclose = close;
    line.signal?.addEventListener("abort", close);
  });
}

/** Waits until the server answers again. Resolves with why this browser cannot go on there, or else empty. */
async function awaitRoom({ admission, signal }: Line, failures: number): Promise<string> {
  for (let doublings = failures; !signal?.aborted; doublings += 1) {
    const delay = Math.min(firstRetryMilliseconds * 2 ** doublings, slowestRetryMilliseconds);
    // Spread out, so that a full room does not come back all at once.
    await new Promise((resolve) => setTimeout(resolve, delay * (0.5 + Math.random())));
    const answer = await signIn(admission.address);
    if (!("error" in answer)) {
      const signedOut = answer.name === null ? "You have been signed out." : "";
      return answer.world === admission.world ? signedOut : "Another world is here now.";
    }
    if (answer.isFinal) {
      return answer.line;
    }
  }
  return "";
}

/**
 * Connects a client to the world that it was admitted to, and again whenever the connection is lost. Resolves with a
 * line for the player once that is of no use any more, or with an empty one if it was aborted.
 */
export async function keepConnected(
  client: Client,
  admission: Admission,
  options: ConnectionOptions = {},
): Promise<string> {
  const line = { ...options, client, admission, patience: firstPatience };
  let refusals = 0;
  let exclusion = "";
  while (exclusion === "" && !options.signal?.aborted) {
    const ending = await converse(line);
    if (options.signal?.aborted) {
      break;
    }
    exclusion = client.state().disconnectReason;
    // On a slow line, one long message looks just like silence.
    line.patience *= ending === "silent" ? 2 : 1;
    refusals = ending === "refused" ? refusals + 1 : 0;
    // The first may be a server that was just stopping.
    if (refusals > 1) {
      // A browser tells nothing of why a WebSocket was refused, but the same route answers a plain request too.
      const { line: cause } = await askServer<ServerError>(new URL("room", admission.address));
      options.onHindrance?.(cause);
    }
    exclusion ||= await awaitRoom(line, refusals);
  }
  return exclusion;
}
