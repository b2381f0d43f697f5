import { render } from "preact";
import { keyInAddress } from "./auth.ts";
import { reportUncaughtFaults } from "./faults.ts";
import { keepPlayersKeys } from "./input/bindings.ts";
import { Buttons } from "./input/buttons.ts";
import { guardAgainstDoubleClicks } from "./input/double-clicks.ts";
import { listenForDrops } from "./input/drops.ts";
import { listenToGamepads } from "./input/gamepad.ts";
import { learnKeyLabels } from "./input/key-labels.ts";
import { listenToKeys } from "./input/keys.ts";
import { listenToPointer } from "./input/pointer.ts";
import { judgeAtRest } from "./judging.ts";
import { Stage } from "./scene/stage.ts";
import { Session } from "./session.ts";
import { keepSettings } from "./settings.ts";
import { announceHosts, announceRoles } from "./standing.ts";
import { App } from "./ui/app.tsx";
import { Failure } from "./ui/failure.tsx";
import { passGate } from "./ui/gate.tsx";
import { noteVisit } from "./visits.ts";

function warnOfLeavingUnsaved(session: Session): void {
  window.addEventListener("beforeunload", (event) => {
    if (session.client.state().unanswered > 0 && session.exclusion.value === null) {
      event.preventDefault();
    }
  });
}

async function start(canvas: HTMLCanvasElement, overlay: HTMLElement): Promise<void> {
  const [session, admission] = await Promise.all([Session.start(), passGate(overlay)]);
  const stage = new Stage(canvas, session);
  const buttons = new Buttons(session, stage);
  noteVisit(admission);
  reportUncaughtFaults();
  learnKeyLabels();
  announceRoles(session);
  announceHosts(session, admission.world);
  keepPlayersKeys(session);
  keepSettings(session);
  judgeAtRest(session);
  warnOfLeavingUnsaved(session);
  guardAgainstDoubleClicks(canvas, session);
  listenToPointer(canvas, session, stage, buttons);
  listenToKeys(session, buttons);
  listenToGamepads(session, stage);
  listenForDrops(session, stage);
  render(<App session={session} stage={stage} />, overlay);
  void session.keepConnected(admission);
}

// A link that is opened in a tab which already shows the room changes only what follows the #.
window.addEventListener("hashchange", () => keyInAddress() !== undefined && location.reload());

const canvas = document.body.appendChild(document.createElement("canvas"));
const overlay = document.body.appendChild(document.createElement("div"));
start(canvas, overlay).catch((error: unknown) => {
  const cause = error instanceof Error ? error.message : String(error);
  render(<Failure title="Trowel needs WebGL 2 and WebAssembly, and could not start" cause={cause} />, overlay);
});
