import type { Session } from "./session.ts";

const firstRetryMilliseconds = 250;
const slowestRetryMilliseconds = 2000;

/** Carries the session's messages over a WebSocket, and opens another whenever it is lost. */
export function keepConnected(address: URL, session: Session, retryMilliseconds = firstRetryMilliseconds): void {
  const socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  let delay = retryMilliseconds;

  socket.addEventListener("open", () => {
    delay = firstRetryMilliseconds;
    session.connect((message) => socket.send(message));
  });
  socket.addEventListener("message", (event: MessageEvent<ArrayBuffer>) => {
    session.receive(new Uint8Array(event.data));
  });
  socket.addEventListener("close", () => {
    session.disconnect();
    // After a farewell the room would only say the same again.
    if (session.client.state().farewell === "") {
      setTimeout(() => keepConnected(address, session, Math.min(2 * delay, slowestRetryMilliseconds)), delay);
    }
  });
}
