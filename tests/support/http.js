import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:net";

export const upgrade = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": Buffer.alloc(16).toString("base64"),
};

/** Unlike fetch, this sends the path and the headers just as they are given. */
export async function statusOf(server, path, headers = {}, method = "GET") {
  const sent = request({ host: "127.0.0.1", port: server.port, path, headers, method, agent: false }).end();
  const [response] = await Promise.race([once(sent, "response"), once(sent, "upgrade")]);
  response.socket.destroy();
  return response.statusCode;
}

/** The status, the headers and the bytes as they were sent, with nothing decoded. */
export async function responseTo(server, path, headers = {}, method = "GET", body = undefined) {
  const sent = request({ host: "127.0.0.1", port: server.port, path, headers, method, agent: false }).end(body);
  const [response] = await once(sent, "response");
  return { status: response.statusCode, headers: response.headers, body: Buffer.concat(await response.toArray()) };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
