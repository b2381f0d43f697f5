import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Face, maxSignCharacters } from "trowel";
import { SignText } from "./controls/sign-text.tsx";
import { Switch } from "./controls/switch.tsx";
import { NumberField } from "./controls/text-field.tsx";
import type { Editing } from "./part-fields.tsx";

// The controls for the light and the sign of a selection.

const faces: Face[] = ["front", "back", "left", "right", "top", "bottom"];
/** A torch's, since white looks cold on most of what is built. */
const firstLightColor = "#ffc47a";
const firstRange = 16;

interface Props {
  editing: Editing;
}

function ColorInput({
  editing,
  name,
  label,
}: Props & { name: "light.color" | "sign.color"; label: string }): JSX.Element {
  return (
    <input
      type="color"
      class={editing.values[name] === undefined ? "mixed" : ""}
      aria-label={label}
      data-tip={label}
      value={editing.values[name] ?? "#ffffff"}
      onChange={({ currentTarget }) => editing.change({ [name]: currentTarget.value })}
    />
  );
}

function FaceSelect({
  editing,
  name,
  label,
}: Props & { name: "light.face" | "sign.face"; label: string }): JSX.Element {
  const face = editing.values[name];
  return (
    <select
      aria-label={label}
      value={face ?? ""}
      onChange={({ currentTarget }) => editing.change({ [name]: currentTarget.value })}
    >
      {face === undefined && <option value="">Mixed</option>}
      {faces.map((each) => (
        <option key={each} value={each}>
          On its {each}
        </option>
      ))}
    </select>
  );
}

export function LightFields({ editing, longest }: Props & { longest: number }): JSX.Element {
  const { values, change } = editing;
  const number = (
    name: "light.range" | "light.brightness" | "light.angle",
    label: string,
    step: number,
  ): JSX.Element => (
    <NumberField
      label={label}
      value={values[name] ?? null}
      step={step}
      onCommit={(value) => change({ [name]: value })}
    />
  );
  const angle = values["light.angle"];
  // Among mixed parts, those that have a light keep it as it is.
  const first = values.light === false && {
    "light.color": firstLightColor,
    "light.range": Math.min(firstRange, longest),
  };
  return (
    <div class="field-set">
      <div class="field">
        <Switch
          tip="It lights what is round it"
          checked={values.light}
          onChange={(light) => change(light ? { light, ...first } : { light })}
        >
          Light
        </Switch>
        {values.light && (
          <>
            <Switch
              tip="It shines one way, in a cone"
              checked={angle === undefined ? undefined : angle > 0}
              onChange={(isSpot) => change({ "light.angle": isSpot ? 90 : 0 })}
            >
              Spot
            </Switch>
            <ColorInput editing={editing} name="light.color" label="Light colour" />
          </>
        )}
      </div>
      {values.light && (
        <div class="field">
          <span>Range</span>
          {number("light.range", "Light range", 2)}
          <span class="long">Brightness</span>
          {number("light.brightness", "Light brightness", 0.25)}
        </div>
      )}
      {values.light && angle !== 0 && (
        <div class="field">
          <span>Angle</span>
          {number("light.angle", "Spot angle", 15)}
          <FaceSelect editing={editing} name="light.face" label="Spot face" />
        </div>
      )}
    </div>
  );
}

/** A piece's sign is always there, and on the face that its kind says. */
export function SignFields({ editing, isPiece, onAdd }: Props & { isPiece: boolean; onAdd(): void }): JSX.Element {
  const { values, change } = editing;
  const isNew = useRef(false);
  return (
    <div class="field-set">
      <div class="field">
        {isPiece ? (
          <span>Sign</span>
        ) : (
          <Switch
            tip="It has text on one face"
            checked={values.sign}
            onChange={(sign) => {
              isNew.current = sign;
              sign ? onAdd() : change({ sign });
            }}
          >
            Sign
          </Switch>
        )}
        {values.sign && !isPiece && <FaceSelect editing={editing} name="sign.face" label="Sign face" />}
        {values.sign && <ColorInput editing={editing} name="sign.color" label="Text colour" />}
      </div>
      {values.sign && <WrittenText editing={editing} isNew={isNew} />}
    </div>
  );
}

/** A sign that has just been switched on takes the focus, since it shows nothing until it has a text. */
function WrittenText({ editing: { values, change }, isNew }: Props & { isNew: RefObject<boolean> }): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  const isDropped = useRef(false);
  useLayoutEffect(() => {
    if (isNew.current) {
      isNew.current = false;
      box.current?.focus();
      box.current?.scrollIntoView({ block: "center" });
    }
  }, [isNew]);

  function finish(): void {
    const text = isDropped.current ? null : draft;
    isDropped.current = false;
    if (text !== null && text !== values["sign.text"]) {
      change({ "sign.text": text });
    }
    // A text that is too long stays, to be shortened.
    setDraft([...(text ?? "")].length > maxSignCharacters ? text : null);
  }

  return (
    <SignText
      box={box}
      text={draft ?? values["sign.text"] ?? ""}
      placeholder={values["sign.text"] === undefined ? "Mixed" : "What it says"}
      onInput={setDraft}
      onEnter={() => box.current?.blur()}
      onEscape={() => {
        isDropped.current = true;
        box.current?.blur();
      }}
      onBlur={finish}
    />
  );
}
