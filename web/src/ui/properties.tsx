import type { JSX } from "preact";
import type { Game, Selection } from "trowel";
import { countOf } from "../notices.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { TextField } from "./controls/text-field.tsx";
import { Inspector } from "./inspector.tsx";
import { type Editing, LookFields, ShapeFields, SwitchFields, TripleField } from "./part-fields.tsx";
import { SelectionActions } from "./selection-actions.tsx";
import { cssOf, spaced } from "./words.ts";

interface Props {
  session: Session;
  stage: Stage;
  game: Game;
}

function summaryOf({ partCount, pieceCount, isOneGroup }: Selection): string {
  const counts = [partCount > 0 && countOf(partCount, "part"), pieceCount > 0 && countOf(pieceCount, "piece")];
  return `${isOneGroup ? "a group of " : "of "}${counts.filter(Boolean).join(" and ")}`;
}

/** Of the selection. Where its objects differ, a field shows that it is mixed. */
export function PropertiesPanel({ session, stage, game }: Props): JSX.Element {
  const selection = session.selection.value;
  const editing: Editing = {
    values: selection.properties,
    change: (changes) => session.work("Changing", (client) => client.setProperties(changes)),
    isLive: false,
  };
  return (
    <Inspector
      title="Properties"
      summary={summaryOf(selection)}
      actions={<SelectionActions session={session} game={game} />}
    >
      {selection.pieceCount > 0 && <PieceFields editing={editing} game={game} kinds={selection.kinds} />}
      {selection.partCount > 0 && <PartFields editing={editing} session={session} stage={stage} />}
    </Inspector>
  );
}

function PartFields({ editing, session, stage }: Omit<Props, "game"> & { editing: Editing }): JSX.Element {
  const { drag_increment, turn_increment } = session.settings.value;
  const { name } = editing.values;
  return (
    <>
      <div class="field">
        <span>Name</span>
        <TextField
          label="Name"
          value={name ?? ""}
          placeholder={name === undefined ? "Mixed" : "None"}
          onCommit={(text) => editing.change({ name: text })}
        />
      </div>
      <TripleField editing={editing} name="position" label="Position" step={drag_increment || 0.5} />
      <TripleField editing={editing} name="size" label="Size" step={drag_increment || 0.5} />
      <TripleField editing={editing} name="orientation" label="Rotation" step={turn_increment || 1} />
      <ShapeFields editing={editing} />
      <SwitchFields editing={editing} />
      <LookFields editing={editing} stage={stage} />
    </>
  );
}

function PieceFields({ editing, game, kinds }: { editing: Editing; game: Game; kinds: string[] }): JSX.Element {
  const listed = game.palette.filter(({ name }) => kinds.includes(name));
  const tints = new Map(listed.flatMap(({ variants }) => variants.map(({ name, tint }) => [name, tint])));
  const choosing = (variant: string) => ({
    "aria-pressed": editing.values.variant === variant,
    onClick: () => editing.change({ variant }),
  });
  return (
    <>
      <div class="field">
        <span>Pieces</span>
        <p>{kinds.map((kind) => listed.find(({ name }) => name === kind)?.label ?? spaced(kind)).join(", ")}</p>
      </div>
      {tints.size > 0 && (
        <fieldset class="variants quiet" aria-label="Variant">
          <button type="button" {...choosing("")}>
            plain
          </button>
          {[...tints].map(([name, tint]) => (
            <button key={name} type="button" {...choosing(name)}>
              <i style={{ background: cssOf(tint) }} /> {spaced(name)}
            </button>
          ))}
        </fieldset>
      )}
    </>
  );
}
