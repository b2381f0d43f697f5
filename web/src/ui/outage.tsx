import type { JSX } from "preact";
import { countOf } from "../notices.ts";

/** Stays for as long as the connection is lost. */
export function Outage({ waiting }: { waiting: number }): JSX.Element {
  return (
    <div class="toast panel bad">
      <div>
        <strong>The connection is lost</strong>
        <p>
          {waiting > 0
            ? `${countOf(waiting, "edit")} will be saved once it is back. Keep this page open.`
            : "All your edits are saved. You can build again once it is back."}
        </p>
      </div>
    </div>
  );
}
