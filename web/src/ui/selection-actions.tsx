import {
  AlignStartVertical,
  BookmarkPlus,
  Copy,
  CopyPlus,
  FlipVertical2,
  Group,
  Repeat,
  SquareDashedMousePointer,
  Trash,
  Ungroup,
} from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Game, Vector } from "trowel";
import { amountsIn, countOf } from "trowel/internal";
import { addsToSelection, usesTouch } from "../input/pointer.ts";
import { shortcuts } from "../input/shortcuts.ts";
import type { Session } from "../session.ts";
import { AlignForm } from "./align-form.tsx";
import { askForBlueprintName } from "./blueprints.tsx";
import { axes } from "./controls/axes.ts";
import { IconButton, running } from "./controls/icon-button.tsx";
import { Switch } from "./controls/switch.tsx";
import { NumberField } from "./controls/text-field.tsx";

type Form = "mirror" | "repeat" | "align";

function toggleAdding(): void {
  addsToSelection.value = !addsToSelection.value;
}

export function SelectionActions({ session, game }: { session: Session; game: Game }): JSX.Element {
  const { partCount, pieceCount, groupCount, isOneGroup, refund, collapsing = 0 } = session.selection.value;
  const [form, setForm] = useState<Form | null>(null);
  useEffect(
    () => () => {
      addsToSelection.value = false;
    },
    [],
  );
  const opening = (own: Form) => ({ pressed: form === own, onClick: () => setForm(form === own ? null : own) });
  const canGroup = !isOneGroup && partCount + pieceCount > 1;
  const remove = (): void => session.work("Deleting", (client) => client.deleteSelection());
  return (
    <>
      <div class="selection-actions quiet">
        {usesTouch.value && (
          <IconButton
            label="Add to the selection"
            caption="Add"
            icon={<SquareDashedMousePointer />}
            pressed={addsToSelection.value}
            onClick={toggleAdding}
          />
        )}
        <IconButton {...running(shortcuts.copy, session)} icon={<Copy />} />
        <IconButton {...running(shortcuts.duplicate, session)} icon={<CopyPlus />} />
        <IconButton label="Mirror" icon={<FlipVertical2 />} {...opening("mirror")} />
        <IconButton label="Repeat" icon={<Repeat />} {...opening("repeat")} />
        {partCount + pieceCount > 1 && <IconButton label="Align" icon={<AlignStartVertical />} {...opening("align")} />}
        {(!usesTouch.value || canGroup || groupCount === 0) && (
          <IconButton {...running(shortcuts.group, session)} icon={<Group />} disabled={!canGroup} />
        )}
        {(!usesTouch.value || (!canGroup && groupCount > 0)) && (
          <IconButton {...running(shortcuts.ungroup, session)} icon={<Ungroup />} disabled={groupCount === 0} />
        )}
        <IconButton label="Keep as a blueprint" caption="Keep" icon={<BookmarkPlus />} onClick={askForBlueprintName} />
        <IconButton
          label="Delete"
          keys="Delete"
          icon={<Trash />}
          disabled={!game.allowsDemolishing && pieceCount > 0}
          onClick={remove}
        />
      </div>
      {refund.length > 0 && game.allowsDemolishing && (
        <p class="refund">Deleting gives back {amountsIn(refund).join(", ")}</p>
      )}
      {collapsing > 0 && game.allowsDemolishing && (
        <p class="refund">Deleting brings down {countOf(collapsing, "other piece")}</p>
      )}
      {form === "mirror" && (
        <div class="action-form field">
          <span>Mirror in</span>
          <MirrorButtons session={session} />
        </div>
      )}
      {form === "repeat" && <RepeatForm session={session} />}
      {form === "align" && partCount + pieceCount > 1 && <AlignForm session={session} />}
    </>
  );
}

export function MirrorButtons({ session }: { session: Session }): JSX.Element {
  return (
    <>
      {axes.map(({ axis, name }) => (
        <button
          key={axis}
          type="button"
          class={`along ${name}`}
          aria-label={`Mirror in ${name}`}
          data-tip={`Mirror in ${name}`}
          onClick={() => session.work("Mirroring", (client) => client.mirror(axis))}
        >
          {name}
        </button>
      ))}
    </>
  );
}

function RepeatForm({ session }: { session: Session }): JSX.Element {
  const [count, setCount] = useState(3);
  const [gap, setGap] = useState(0);
  const drop = (): void => session.act((client) => client.dropSuggestion());
  useEffect(() => drop, []);
  const showing = (direction: number[]) => {
    const show = (): void => session.act((client) => client.suggestRepeat(direction as Vector, count, gap));
    return { onPointerEnter: show, onFocus: show, onPointerLeave: drop, onBlur: drop };
  };
  const still: Vector = [0, 0, 0];
  const repeat = (direction: number[]): void =>
    session.work(
      "Repeating",
      (client) => client.repeat(direction as Vector, count, gap),
      count * session.state.value.selectedCount,
    );
  return (
    <div class="action-form">
      <div class="field">
        <span>Copies</span>
        <NumberField label="Copies" value={count} onCommit={(value) => setCount(Math.min(Math.round(value), 1e6))} />
        <span>Gap</span>
        <NumberField label="Gap" value={gap} step={0.5} isSigned onCommit={setGap} />
      </div>
      {session.selection.value.pieceCount === 0 && (
        <Switch
          tip="Go by the selection's own axes, not the world's"
          checked={session.settings.value.localAxes}
          onChange={(localAxes) => session.changeSettings({ localAxes })}
        >
          Along its own axes
        </Switch>
      )}
      <div class="field">
        <span>Toward</span>
        {axes.flatMap(({ axis, name }) =>
          [1, -1].map((sign) => {
            const way = `${sign > 0 ? "+" : "−"}${name}`;
            return (
              <button
                key={way}
                type="button"
                class={`along ${name}`}
                aria-label={`Repeat toward ${way}`}
                {...showing(still.with(axis, sign))}
                onClick={() => repeat(still.with(axis, sign))}
              >
                {way}
              </button>
            );
          }),
        )}
      </div>
    </div>
  );
}
