import { Copy, RefreshCw } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Invitation, invitation } from "../auth.ts";
import { announce } from "../notices.ts";
import { recall, remember } from "../preferences.ts";
import { ask } from "../questions.ts";
import { IconButton } from "./controls/icon-button.tsx";

/** The server cannot show a link a second time, so the browser that made it keeps it. */
async function fetchInvitation(renew: boolean): Promise<Invitation | null> {
  const answer = await invitation({ renew });
  if ("error" in answer) {
    announce({ tone: "bad", title: "Could not get the invite link", lines: [answer.line] });
    return null;
  }
  if (answer.link !== null) {
    remember(`invitation ${answer.mark}`, { key: new URL(answer.link).hash });
  }
  // The room may since have been served at another address.
  const { key } = recall(`invitation ${answer.mark}`);
  return { ...answer, link: answer.link ?? (typeof key === "string" ? answer.address + key : null) };
}

/** Where an owner gets the link that makes members. */
export function Invite({ isLive }: { isLive: boolean }): JSX.Element | null {
  const [current, setCurrent] = useState<Invitation | null>(null);
  const field = useRef<HTMLInputElement>(null);
  const load = async (renew: boolean): Promise<void> => setCurrent((await fetchInvitation(renew)) ?? current);
  useEffect(() => {
    if (isLive) {
      void load(false);
    }
  }, [isLive]);
  if (current === null) {
    return null;
  }

  function copy(): void {
    field.current?.select();
    // The clipboard's own interface is missing from a page that is served over plain HTTP to another machine.
    if (document.execCommand("copy")) {
      announce({ tone: "good", title: "Copied the invite link", lines: [], isBrief: true });
      field.current?.blur();
    }
  }

  async function renew(): Promise<void> {
    const text = "The present link stops working at once. Players who have joined stay.";
    if (current?.mark === "" || (await ask({ title: "Renew the invite link?", text, verb: "Renew" }))) {
      await load(true);
    }
  }

  return (
    <section class="invite">
      {current.link === null ? (
        <button type="button" class="primary" onClick={renew}>
          {current.mark === "" ? "Make an invite link" : "Renew the invite link"}
        </button>
      ) : (
        <div>
          <input
            ref={field}
            type="text"
            aria-label="Invite link"
            readOnly
            value={current.link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <IconButton label="Copy the link" caption="Copy" icon={<Copy />} onClick={copy} />
          <IconButton label="Renew the link, and end this one" caption="Renew" icon={<RefreshCw />} onClick={renew} />
        </div>
      )}
      <p>
        {current.link === null && current.mark !== ""
          ? "The link was made elsewhere, and cannot be shown here. Renewing ends it; who has joined stays."
          : "Anybody with the link can join as a member."}
        {current.local && " For now it works only on this machine: to open the room, serve it with --host 0.0.0.0."}
      </p>
    </section>
  );
}
