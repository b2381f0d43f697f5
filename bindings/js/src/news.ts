import type { NativeClient } from "./native.ts";
import { camelCase, renamed } from "./script.ts";
import type { News } from "./showing.ts";
import type { Selection, Settings } from "./values.ts";

function latest<Value>(first: Value, take: () => Value | null): () => Value {
  let value = first;
  return () => {
    value = take() ?? value;
    return value;
  };
}

export function newsOf(native: () => NativeClient): News {
  const takeSettings = (): Settings | null => {
    const settings = native().takeSettings();
    return settings && (renamed(settings, camelCase) as unknown as Settings);
  };
  return {
    game: latest(null, () => native().takeGame()),
    areas: latest([], () => native().takeAreas()),
    holdings: latest(
      { player: 0, permissions: { build: false, share: false, manage: false }, players: [], balances: [], stored: [] },
      () => native().takeHoldings(),
    ),
    blueprints: latest([], () => native().takeBlueprints()),
    // A new client has news of both.
    settings: latest(takeSettings() as Settings, takeSettings),
    selection: latest(native().takeSelection() as Selection, () => native().takeSelection()),
  };
}
