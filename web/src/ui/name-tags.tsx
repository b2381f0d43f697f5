import type { JSX } from "preact";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";

/** Over what each other builder holds, or where they point. */
export function NameTags({ session, stage }: { session: Session; stage: Stage }): JSX.Element {
  return (
    <div class="name-tags" aria-hidden="true">
      {stage.nameTags.value.map(({ id, player, x, y }) => (
        <bdi key={id} style={{ "--x": `${x}px`, "--y": `${y}px`, "--player": session.colorOf(player) }}>
          <span>{session.playerWith(player)?.name}</span>
        </bdi>
      ))}
    </div>
  );
}
