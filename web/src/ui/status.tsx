import { Check, LoaderCircle, Unplug } from "lucide-preact";
import type { JSX } from "preact";
import type { State } from "trowel";
import { fileInProgress } from "../importing.ts";
import { countOfParts } from "../notices.ts";
import logo from "./logo.svg";

export function Status({ state }: { state: State }): JSX.Element {
  return (
    <header class="status panel">
      <img src={logo} alt="" />
      <h1>Trowel</h1>
      <span>{countOfParts(state.partCount)}</span>
      {state.selectedCount > 0 && <span class="selected">{state.selectedCount.toLocaleString("en")} selected</span>}
      <Progress state={state} />
    </header>
  );
}

function Progress({ state }: { state: State }): JSX.Element {
  if (!state.live) {
    return (
      <output class="bad">
        <Unplug /> Connecting…
      </output>
    );
  }
  if (fileInProgress.value !== null || state.unanswered > 0) {
    return (
      <output>
        <LoaderCircle class="spinning" /> {fileInProgress.value === null ? "Saving" : "Importing"}
      </output>
    );
  }
  return (
    <output class="good">
      <Check /> Saved
    </output>
  );
}
