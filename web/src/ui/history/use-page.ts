import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Client, Game } from "trowel";
import type { Past } from "trowel/three";
import type { Stage } from "../../scene/stage.ts";
import type { Session } from "../../session.ts";

export interface Props {
  session: Session;
  stage: Stage;
  game: Game;
}

/** Has the client hold a page of the history, and returns how many entries that has. */
export function usePage({ session, stage }: Props, page: Uint8Array | undefined): number {
  useLayoutEffect(
    () => () => {
      session.act((client) => client.loadHistory(null));
      stage.world.showPast({});
    },
    [],
  );
  return useMemo(() => session.client.loadHistory(page ?? null), [page]);
}

/** Shows what `draw` makes of the page, and again whenever one of the inputs changes. */
export function usePast({ session, stage }: Props, draw: (client: Client) => Past, inputs: unknown[]): void {
  useLayoutEffect(() => session.act((client) => stage.world.showPast(draw(client))), inputs);
}
