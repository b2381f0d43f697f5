import { Archive, Trash } from "lucide-preact";
import type { JSX } from "preact";
import type { Session } from "../session.ts";

/** Whether the remove tool stores or demolishes. */
export function Removal({ session }: { session: Session }): JSX.Element {
  const choosing = (removeStores: boolean) => ({
    "aria-pressed": session.state.value.pieceOptions.removeStores === removeStores,
    onClick: () => session.act((client) => client.changePieceOptions({ removeStores })),
  });
  return (
    <section class="panel variants quiet" aria-label="What removing does">
      <button type="button" {...choosing(true)}>
        <Archive /> Store it
      </button>
      <button type="button" {...choosing(false)}>
        <Trash /> Demolish it
      </button>
    </section>
  );
}
