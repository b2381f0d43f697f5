import type { Control, Prompt } from "../index.ts";
import { html } from "./dom.ts";
import { healthBarOf } from "./health-bar.ts";
import { spaced } from "./text.ts";

const mostTraitsShown = 6;

/** A choice with a key names that key, so that a mouse can still click the piece behind it. Any other is a button. */
type Choice = Prompt["choices"][number] & { key: string | null };

export type PromptLines = Pick<Prompt, "label" | "health" | "traits"> & { choices: Choice[] };

function choiceOf({ label, control, key }: Choice, work: (control: Control) => void): HTMLElement {
  if (key !== null) {
    return html("p", {}, key && html("kbd", {}, key), ` ${label}`);
  }
  const button = html("button", { type: "button" }, label);
  // A second finger, beside one on the stick, makes no click.
  button.addEventListener("pointerup", () => work(control));
  return button;
}

/** On the piece at hand, what can be done with it. On whatever is pointed at, its health and its traits. */
export function promptOf(
  { label, health, traits, choices }: PromptLines,
  work: (control: Control) => void,
): HTMLElement {
  const rows = traits
    .slice(0, mostTraitsShown)
    .map(({ name, value }) =>
      html("div", {}, html("dt", {}, spaced(name)), html("dd", { dir: "auto" }, value.toLocaleString("en"))),
    );
  return html(
    "div",
    { class: `object-prompt panel${choices.some(({ verb }) => verb === "") ? " door-prompt" : ""}` },
    health && html("div", { class: "titled" }, label, healthBarOf(health)),
    rows.length > 0 && html("dl", {}, ...rows),
    ...choices.map((choice) => choiceOf(choice, work)),
  );
}
