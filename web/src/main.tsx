import { render } from "preact";
import { loadCore } from "trowel";
import { keepConnected } from "./connection.ts";
import { keepPlayersKeys } from "./input/bindings.ts";
import { Buttons } from "./input/buttons.ts";
import { listenForDrops } from "./input/drops.ts";
import { listenToKeys } from "./input/keys.ts";
import { listenToPointer } from "./input/pointer.ts";
import { judgeAtRest } from "./judging.ts";
import { Stage } from "./scene/stage.ts";
import { Session } from "./session.ts";
import { keepSettings } from "./settings.ts";
import { App } from "./ui/app.tsx";
import { Failure } from "./ui/failure.tsx";

function roomAddress(): URL {
  const address = new URL("room", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  const player = new URLSearchParams(location.search).get("player");
  address.search = player ? `player=${encodeURIComponent(player)}` : "";
  return address;
}

async function start(canvas: HTMLCanvasElement, overlay: HTMLElement): Promise<void> {
  const session = new Session(await loadCore());
  const stage = new Stage(canvas, session);
  const buttons = new Buttons(session, stage);
  keepPlayersKeys(session);
  keepSettings(session);
  judgeAtRest(session);
  listenToPointer(canvas, session, stage, buttons);
  listenToKeys(session, buttons);
  listenForDrops(session, stage);
  render(<App session={session} stage={stage} />, overlay);
  keepConnected(roomAddress(), session);
}

const canvas = document.body.appendChild(document.createElement("canvas"));
const overlay = document.body.appendChild(document.createElement("div"));
start(canvas, overlay).catch((error: unknown) => {
  const cause = error instanceof Error ? error.message : String(error);
  render(<Failure title="Trowel needs WebGL 2 and WebAssembly, and could not start" cause={cause} />, overlay);
});
