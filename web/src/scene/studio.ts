import { type Camera, Scene, WebGLRenderer } from "three";
import type { Sample, WorldView } from "trowel/three";

/** A canvas of its own, with lights and a clear background, for showing a drawing apart from the world. */
export class Studio {
  readonly renderer = new WebGLRenderer({ alpha: true, antialias: true });
  readonly subject: Sample;
  private readonly scene = new Scene();

  constructor(readonly world: WorldView) {
    this.subject = world.makeSample();
    this.scene.add(this.subject.group, this.subject.lights);
  }

  /** Leaves nothing of what it last showed. */
  reset(): void {
    this.subject.group.rotation.y = 0;
    this.renderer.clear();
  }

  render(camera: Camera): void {
    this.renderer.render(this.scene, camera);
  }
}
