import type { JSX } from "preact";
import { Card } from "./card.tsx";
import { LobbyLink } from "./lobby-link.tsx";

/** For when the page cannot go on. */
export function Failure({ title, cause }: { title: string; cause: string }): JSX.Element {
  return (
    <Card title={title}>
      <p role="alert">{cause}</p>
      <button type="button" class="primary" onClick={() => location.reload()}>
        Reload
      </button>
      <LobbyLink />
    </Card>
  );
}
