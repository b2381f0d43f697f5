import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Drawing, Game } from "trowel";
import type { Stage } from "../scene/stage.ts";
import { ThumbnailRenderer } from "../scene/thumbnail-renderer.ts";
import type { Session } from "../session.ts";
import { useIsInView } from "./use-is-in-view.ts";

interface Props {
  session: Session;
  stage: Stage;
  game: Game;
  piece: string;
  variant: string;
}

let thumbnails: ThumbnailRenderer | undefined;
const albums = new WeakMap<Game, Map<string, string>>();

/** A data address, once the drawing's models have loaded. `draw` is called whenever one of `inputs` has changed. */
export function usePicture(stage: Stage, draw: () => Drawing | null, inputs: unknown[]): string | null {
  const [picture, setPicture] = useState<string | null>(null);
  const [fault, setFault] = useState<unknown>(null);
  useEffect(() => {
    let drawing = draw();
    setPicture(null);
    void stage.world
      .loadModelsOf(drawing ?? [])
      .then(() => {
        if (drawing !== null) {
          thumbnails ??= new ThumbnailRenderer(stage.world);
          setPicture(thumbnails.pictureOf(drawing));
        }
      })
      .catch(setFault);
    return () => {
      drawing = null;
    };
  }, inputs);
  // Only what is thrown while rendering reaches the panel's boundary.
  if (fault !== null) {
    throw fault;
  }
  return picture;
}

function NewPicture({
  session,
  stage,
  piece,
  variant,
  onTaken,
}: Props & { onTaken(picture: string): void }): JSX.Element {
  const frame = useRef<HTMLSpanElement>(null);
  const isInView = useIsInView(frame) === true;
  const picture = usePicture(stage, () => (isInView ? session.client.drawPiece(piece, variant) : null), [isInView]);
  useEffect(() => {
    if (picture !== null) {
      onTaken(picture);
    }
  }, [picture]);
  return <span ref={frame} class="thumbnail" />;
}

/** A picture needs its model, so it is not taken until it comes into view. */
export function PiecePicture(props: Props): JSX.Element {
  const album = albums.get(props.game) ?? new Map<string, string>();
  albums.set(props.game, album);
  const key = JSON.stringify([props.piece, props.variant]);
  const [, setAlbumSize] = useState(0);
  const picture = album.get(key);
  return picture === undefined ? (
    <NewPicture key={key} {...props} onTaken={(taken) => setAlbumSize(album.set(key, taken).size)} />
  ) : (
    <img class="thumbnail" src={picture} alt="" draggable={false} />
  );
}
