import { Group } from "three";
import type { Client, Figure, Game } from "../index.ts";
import { type AvatarMaker, AvatarsView } from "./avatars.ts";
import { DrawingView } from "./drawing.ts";
import { FiguresView } from "./figures.ts";
import type { Looks } from "./looks.ts";
import { plain, selected } from "./markings.ts";
import { PathsView } from "./paths.ts";

/** Shows all that moves by itself, and the navmesh that villagers go by. */
export class MotionView {
  readonly group = new Group();
  readonly selectedObjects: DrawingView;
  figures: Figure[] = [];

  private readonly objects: DrawingView;
  private readonly people = new FiguresView();
  private readonly avatars: AvatarsView;
  private readonly paths = new PathsView();
  private unseenPlayer: number | null = null;

  constructor(looks: Looks, makeAvatar: AvatarMaker | undefined) {
    this.avatars = new AvatarsView(makeAvatar);
    looks.lighting.follow(this.people.mesh.material);
    this.objects = new DrawingView(looks);
    this.selectedObjects = new DrawingView(looks);
    this.group.add(this.objects.group, this.people.mesh, this.avatars.group, this.paths.group);
  }

  /** Gives the game its avatars back. */
  dispose(): void {
    this.avatars.show([], null);
  }

  /** True if that has changed what shows. The camera is inside the character of `unseenPlayer`. */
  show(client: Client, { characterHeight }: Game, unseenPlayer: number | null): boolean {
    const motion = client.takeMotionState();
    if (motion !== null) {
      this.figures = motion.figures;
      this.objects.show(motion.objects, plain);
      this.selectedObjects.show(motion.selectedObjects, selected);
    }
    const haveFiguresChanged = motion !== null || unseenPlayer !== this.unseenPlayer;
    this.unseenPlayer = unseenPlayer;
    if (haveFiguresChanged) {
      this.people.show(
        this.avatars.show(this.figures, unseenPlayer).filter(({ player }) => player !== unseenPlayer),
        characterHeight,
      );
    }
    const paths = client.takePaths();
    if (paths !== null) {
      this.paths.show(paths, characterHeight);
    }
    return haveFiguresChanged || paths !== null;
  }
}
