import type { JSX } from "preact";
import type { Game, Selection, Triple } from "trowel";
import { countOf, cssColor, spaced } from "trowel/internal";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { axes } from "./controls/axes.ts";
import { TextField } from "./controls/text-field.tsx";
import { Inspector } from "./inspector.tsx";
import { LightFields, SignFields } from "./light-and-sign-fields.tsx";
import { AxesField, type Editing, LookFields, ShapeFields, SwitchFields, TripleField } from "./part-fields.tsx";
import { SelectionActions } from "./selection-actions.tsx";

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
    // A control may report its last change after Escape has let go of the selection.
    change: (changes) =>
      session.client.state().selectedCount > 0 && session.work("Changing", (client) => client.setProperties(changes)),
    drop: () => session.act((client) => client.dropSuggestion()),
    tryOut: (changes) => session.act((client) => client.suggestProperties(changes)),
  };
  return (
    <Inspector
      title="Properties"
      summary={summaryOf(selection)}
      actions={<SelectionActions session={session} game={game} />}
    >
      <Builders session={session} />
      {selection.isOneGroup && (
        <div class="field">
          <span>Name</span>
          <TextField
            label="Group name"
            value={selection.groupName ?? ""}
            placeholder="None"
            onCommit={(name) => session.work("Renaming", (client) => client.renameSelectedGroup(name))}
          />
        </div>
      )}
      {isOneThing(selection) && <WholeFields session={session} />}
      {selection.pieceCount > 0 && <PieceFields editing={editing} game={game} kinds={selection.kinds} />}
      {selection.partCount > 0 && <PartFields editing={editing} session={session} stage={stage} />}
      {selection.partCount > 0 && game.lightRange > 0 && <LightFields editing={editing} longest={game.lightRange} />}
      {(selection.partCount > 0 ? game.allowsSigns : selection.properties.sign) && (
        <SignFields
          editing={editing}
          isPiece={selection.partCount === 0}
          onAdd={() => session.work("Changing", (client) => client.addSign())}
        />
      )}
    </Inspector>
  );
}

/** Whether typing a position or a name would wreck it, if that went to each of its parts. */
function isOneThing({ groupCount, pieceCount, partCount }: Selection): boolean {
  return pieceCount > 0 || (groupCount > 0 && partCount > 1);
}

function WholeFields({ session }: { session: Session }): JSX.Element {
  const { bounds, pieceCount } = session.selection.value;
  const measured = (measure: (low: number, high: number) => number): Triple =>
    axes.map(({ axis }) => bounds && measure(bounds.low[axis], bounds.high[axis])) as Triple;
  const step = pieceCount > 0 ? (session.game.value?.cellSize ?? 1) : session.settings.value.dragIncrement || 0.5;
  return (
    <>
      <AxesField
        label="Centre"
        values={measured((low, high) => (low + high) / 2)}
        step={step}
        onCommit={(axis, value) => session.work("Moving", (client) => client.centerOn(axis, value))}
      />
      {pieceCount === 0 && (
        <AxesField
          label="Size"
          values={measured((low, high) => high - low)}
          step={step}
          onCommit={(axis, value) => session.work("Scaling", (client) => client.scaleTo(axis, value))}
        />
      )}
    </>
  );
}

/** So that a player who may not edit something knows whom to ask. */
function Builders({ session }: { session: Session }): JSX.Element | null {
  const { player, players } = session.holdings.value;
  const { builders } = session.selection.value;
  const named = players.filter(({ id }) => builders.includes(id));
  if (named.every(({ id }) => id === player)) {
    return null;
  }
  return (
    <div class="field">
      <span>Built by</span>
      <p>{named.map(({ id, name }) => (id === player ? "you" : name)).join(", ")}</p>
    </div>
  );
}

function PartFields({ editing, session, stage }: Omit<Props, "game"> & { editing: Editing }): JSX.Element {
  const { dragIncrement, turnIncrement } = session.settings.value;
  const { name } = editing.values;
  return (
    <>
      {!isOneThing(session.selection.value) && (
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
          <TripleField editing={editing} name="position" label="Position" step={dragIncrement || 0.5} />
          <TripleField editing={editing} name="size" label="Size" step={dragIncrement || 0.5} />
          <TripleField editing={editing} name="orientation" label="Rotation" step={turnIncrement || 1} />
        </>
      )}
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
              <i style={{ background: cssColor(tint) }} /> {spaced(name)}
            </button>
          ))}
        </fieldset>
      )}
    </>
  );
}
