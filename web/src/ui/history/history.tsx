import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { closeDrawer, Drawer } from "../drawer.tsx";
import { Inspection } from "./inspection.tsx";
import { Replay } from "./replay.tsx";
import { Rollback } from "./rollback.tsx";
import type { Props } from "./use-page.ts";

const tabs = { Who: Inspection, Replay, "Roll back": Rollback };

/** Who did what, how the place in view was built, and for an owner the way to take it back. */
export function History(props: Props): JSX.Element {
  const { session } = props;
  const names = (Object.keys(tabs) as (keyof typeof tabs)[]).filter(
    (name) => name !== "Roll back" || session.holdings.value.permissions.manage,
  );
  const [chosen, choose] = useState<keyof typeof tabs>("Who");
  const Tab = tabs[names.includes(chosen) ? chosen : "Who"];
  useEffect(() => {
    session.act((client) => {
      client.setTool("select");
      client.backOut();
    });
  }, []);
  // Taking up another tool is the way back to building.
  const { tool } = session.state.value;
  useEffect(() => void (session.client.state().tool === "select" || closeDrawer()), [tool]);
  return (
    <Drawer title="History">
      <fieldset class="choices" aria-label="What to see">
        {names.map((name) => (
          <button key={name} type="button" aria-pressed={tabs[name] === Tab} onClick={() => choose(name)}>
            {name}
          </button>
        ))}
      </fieldset>
      <Tab {...props} />
    </Drawer>
  );
}
