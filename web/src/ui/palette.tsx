import { Archive } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Game, PieceKind, StoredGroup } from "trowel";
import { isLargePalette, listedPieces, noteChosen, search } from "../palette-filter.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { PaletteSections } from "./palette-sections.tsx";
import { PiecePicture } from "./pictures.tsx";
import { amountsIn, cssOf, spaced } from "./words.ts";

interface Props {
  session: Session;
  stage: Stage;
  game: Game;
}

/** The game's pieces, and those that the player has in storage. */
export function Palette(props: Props): JSX.Element {
  const { stored } = props.session.holdings.value;
  const inHand = props.game.palette.find(({ name }) => name === props.session.state.value.pieceTool.piece);
  const listed = listedPieces(props.game);
  useEffect(() => inHand && noteChosen(props.game, inHand.name), [inHand]);
  return (
    <section class={`panel palette${isLargePalette(props.game) ? " large" : ""}`}>
      {inHand?.description && <p class="description">{inHand.description}</p>}
      <PaletteSections
        game={props.game}
        onChoose={(piece) => props.session.act((client) => client.holdNew(piece, ""))}
      />
      <Shelf label="Palette">
        {listed.map((kind) => (
          <NewCard key={kind.name} {...props} kind={kind} />
        ))}
        {listed.length === 0 && (
          <span class="caption">{search.value.trim() === "" ? "Nothing here yet" : "No piece has those words"}</span>
        )}
      </Shelf>
      {stored.length > 0 && (
        <Shelf label="Storage">
          <span class="caption">
            <Archive /> Stored
          </span>
          {stored.map((group) => (
            <StoredCard key={group.firstId} {...props} group={group} />
          ))}
        </Shelf>
      )}
    </section>
  );
}

/** A row that scrolls sideways, by the wheel too. */
function Shelf({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset class="shelf" aria-label={label} onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}>
      {children}
    </fieldset>
  );
}

function NewCard(props: Props & { kind: PieceKind }): JSX.Element {
  const { session, kind } = props;
  const { piece, variant, held } = session.state.value.pieceTool;
  const isInHand = piece === kind.name && held === 0;
  const storedCount = session.holdings.value.stored.reduce(
    (sum, each) => sum + (each.name === kind.name ? each.count : 0),
    0,
  );
  const price = amountsIn(kind.price);
  const card = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isInHand) {
      card.current?.scrollIntoView({ inline: "nearest", block: "nearest" });
    }
  }, [isInHand]);
  return (
    <button
      ref={card}
      type="button"
      aria-pressed={isInHand}
      data-tip={isInHand ? undefined : kind.description}
      onClick={() => session.act((client) => client.holdNew(kind.name, isInHand ? variant : ""))}
    >
      <PiecePicture {...props} piece={kind.name} variant={isInHand ? variant : ""} />
      <span class="name">{kind.label}</span>
      {(price.length > 0 && storedCount > 0 ? [`${storedCount} stored`] : price).map((amount) => (
        <small key={amount}>{amount}</small>
      ))}
    </button>
  );
}

function StoredCard(props: Props & { group: StoredGroup }): JSX.Element {
  const { session, game, group } = props;
  const label = game.palette.find(({ name }) => name === group.name)?.label ?? spaced(group.name);
  return (
    <button
      type="button"
      class="stored"
      title={spaced(group.variant)}
      aria-pressed={session.state.value.pieceTool.held === group.firstId}
      onClick={() => session.act((client) => client.holdStored(group.firstId))}
    >
      <PiecePicture {...props} piece={group.name} variant={group.variant} />
      {label} <small>×{group.count}</small>
    </button>
  );
}

/** Of the piece in hand, if it has any. */
export function Variants({ session, game }: Omit<Props, "stage">): JSX.Element | null {
  const { piece, variant } = session.state.value.pieceTool;
  const variants = game.palette.find(({ name }) => name === piece)?.variants ?? [];
  if (variants.length === 0) {
    return null;
  }
  const choosing = (name: string) => ({
    "aria-pressed": name === variant,
    onClick: () => session.act((client) => client.setVariant(name)),
  });
  return (
    <section class="panel variants quiet" aria-label="Variants">
      <button type="button" {...choosing("")}>
        plain
      </button>
      {variants.map(({ name, tint }) => (
        <button key={name} type="button" {...choosing(name)}>
          <i style={{ background: cssOf(tint) }} /> {spaced(name)}
        </button>
      ))}
    </section>
  );
}
