import { Group, type Object3D } from "three";
import type { Figure } from "../index.ts";

/** A game's own model of a character or a villager. */
export interface Avatar {
  /** It stands on its origin and faces +z. The view moves and turns a parent of it. */
  object: Object3D;
  /** Called whenever the figures have moved, to animate it by `speed` and `walked`. */
  update?(figure: Figure): void;
  /** Called once the figure has gone, or the view is disposed of. */
  dispose?(): void;
}

/** Gives a figure's avatar, or nothing to have the usual one drawn. */
export type AvatarMaker = (figure: Figure) => Avatar | null | undefined;

/** Keeps a game's avatars in step with the figures. */
export class AvatarsView {
  readonly group = new Group();
  private shown = new Map<string, { avatar: Avatar | null; holder: Group }>();

  constructor(private readonly make: AvatarMaker | undefined) {}

  /** Returns the figures that have no avatar. That of `unseenPlayer` is kept, and hidden. */
  show(figures: Figure[], unseenPlayer: number | null): Figure[] {
    if (this.make === undefined) {
      return figures;
    }
    const gone = this.shown;
    this.shown = new Map();
    const usual = figures.filter((figure) => {
      const key = `${figure.player} ${figure.number}`;
      const { avatar, holder } = gone.get(key) ?? this.add(figure);
      gone.delete(key);
      this.shown.set(key, { avatar, holder });
      holder.position.set(...figure.feet);
      holder.rotation.y = Math.atan2(figure.facing[0], figure.facing[2]);
      holder.visible = figure.player !== unseenPlayer;
      avatar?.update?.(figure);
      return avatar === null;
    });
    for (const { avatar, holder } of gone.values()) {
      holder.removeFromParent();
      avatar?.dispose?.();
    }
    return usual;
  }

  private add(figure: Figure): { avatar: Avatar | null; holder: Group } {
    const [avatar, holder] = [this.make?.(figure) ?? null, new Group()];
    if (avatar !== null) {
      this.group.add(holder.add(avatar.object));
    }
    return { avatar, holder };
  }
}
