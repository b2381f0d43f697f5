import type { JSX } from "preact";
import { keyFor } from "../input/bindings.ts";
import { usesTouch } from "../input/pointer.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";

/** On the door at hand. To a mouse it only names the key, so that the door behind it can still be clicked. */
export function DoorPrompt({ session, stage }: { session: Session; stage: Stage }): JSX.Element | null {
  const door = stage.door.value;
  const key = (stage.viewer.isOnFoot.value && keyFor(session, "fly_up")) || keyFor(session, "use");
  if (!door?.isAllowed || session.state.value.ghost !== null) {
    return null;
  }
  const place = { "--x": `${door.x}px`, "--y": `${door.y}px` };
  const verb = door.isOpen ? "Shut" : "Open";
  const use = (): void => session.attempt((client) => client.work("use"));
  // A second finger, beside one on the stick, makes no click.
  return usesTouch.value ? (
    <button type="button" class="door-prompt panel" style={place} onPointerUp={use}>
      {verb}
    </button>
  ) : (
    <p class="door-prompt panel" style={place}>
      {key !== "" && <kbd>{key}</kbd>} {verb}
    </p>
  );
}
