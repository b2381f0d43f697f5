import { Archive } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Drawing, Game, PieceKind, StoredGroup } from "trowel";
import type { Stage } from "../scene/stage.ts";
import { ThumbnailRenderer } from "../scene/thumbnail-renderer.ts";
import type { Session } from "../session.ts";
import { amountsIn, cssOf, spaced } from "./words.ts";

interface Props {
  session: Session;
  stage: Stage;
  game: Game;
}

let thumbnails: ThumbnailRenderer | undefined;
const albums = new WeakMap<Game, Map<string, string>>();

/** As a data address. */
export function pictureOfDrawing(stage: Stage, drawing: Drawing): string {
  thumbnails ??= new ThumbnailRenderer(stage.world);
  return thumbnails.pictureOf(drawing);
}

function pictureOf({ session, stage, game }: Props, piece: string, variant: string): string {
  const album = albums.get(game) ?? new Map<string, string>();
  const key = JSON.stringify([piece, variant]);
  const picture = album.get(key) ?? pictureOfDrawing(stage, session.client.drawPiece(piece, variant));
  albums.set(game, album.set(key, picture));
  return picture;
}

/** The game's pieces, and those that the player has in storage. */
export function Palette(props: Props): JSX.Element {
  const { stored } = props.session.holdings.value;
  const inHand = props.game.palette.find(({ name }) => name === props.session.state.value.pieceTool.piece);
  return (
    <section class="panel palette">
      {inHand?.description && <p class="description">{inHand.description}</p>}
      <Shelf label="Palette">
        {props.game.palette
          .filter(({ isForSale }) => isForSale)
          .map((kind) => (
            <NewCard key={kind.name} {...props} kind={kind} />
          ))}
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
function Shelf({
  label,
  children,
}: {
  label: string;
  children: JSX.Element[] | (JSX.Element | JSX.Element[])[];
}): JSX.Element {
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
      card.current?.scrollIntoView({ inline: "nearest" });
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
      <img src={pictureOf(props, kind.name, isInHand ? variant : "")} alt="" draggable={false} />
      {kind.label}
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
      <img src={pictureOf(props, group.name, group.variant)} alt="" draggable={false} />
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
