import { Box2, Group, Mesh, MeshLambertMaterial, Vector2, type Vector3 } from "three";
import type { Game, Heights } from "../index.ts";
import { GroundMaterial, makePlane } from "./ground.ts";
import { hillsGeometry, seabedColor, trianglesOf } from "./hills.ts";
import type { Lighting } from "./lighting.ts";

const everywhere = new Box2(new Vector2(-Infinity, -Infinity), new Vector2(Infinity, Infinity));

/** A game's ground, flat or hilly, and its sea. */
export class Land {
  readonly group = new Group();
  /** Null if the ground is flat. */
  readonly hills: Mesh | null = null;
  /** The height of the lowest ground. */
  readonly lowest: number;
  private readonly ruled: GroundMaterial;
  private readonly ground: Mesh;
  /** The ground again, translucent, over what is buried. Null until something is. */
  private veil: GroundMaterial | null = null;
  /** Those that go on to the horizon. */
  private readonly planes: Mesh[] = [];

  constructor(
    private readonly game: Game,
    private readonly lighting: Lighting,
  ) {
    const { height, heights, color, seaLevel } = game.ground;
    this.lowest =
      heights?.values.filter(Number.isFinite).reduce((least, each) => Math.min(least, each), Infinity) ?? height;
    this.ruled = new GroundMaterial(game);
    if (heights === null) {
      this.ruled.material.color.set(color);
      this.ground = this.addPlane(this.ruled.material, height);
    } else {
      this.hills = this.addHills(heights);
      this.ground = this.hills;
    }
    if (seaLevel !== null) {
      this.addPlane(
        new MeshLambertMaterial({ color: "#3cc0dc", transparent: true, opacity: 0.42, depthWrite: false }),
        seaLevel,
      );
    }
    for (const { material } of this.group.children as Mesh<Mesh["geometry"], MeshLambertMaterial>[]) {
      lighting.follow(material);
    }
  }

  surround(eye: Vector3, visibility: number): void {
    for (const plane of this.planes) {
      plane.position.set(eye.x, plane.position.y, eye.z);
      plane.scale.setScalar(2 * visibility);
    }
    this.ruled.follow(this.hills?.position ?? eye);
    this.veil?.follow(this.hills?.position ?? eye);
  }

  /** The ground is then drawn first and left out of the depth buffer, so that what is buried is drawn over it. */
  setSeeThrough(isSeeThrough: boolean): void {
    for (const mesh of this.group.children as Mesh<Mesh["geometry"], MeshLambertMaterial>[]) {
      if (!mesh.material.transparent) {
        mesh.renderOrder = isSeeThrough ? -2 : 1;
      }
    }
    this.ground.renderOrder = isSeeThrough ? -1 : 1;
    this.ground.onAfterRender = isSeeThrough ? (renderer) => renderer.clearDepth() : () => {};
    this.ground.clear();
    if (isSeeThrough) {
      this.ground.add(this.makeVeil());
    }
  }

  dispose(): void {
    this.group.removeFromParent();
    this.veil?.material.dispose();
    for (const mesh of this.group.children as Mesh<Mesh["geometry"], MeshLambertMaterial>[]) {
      mesh.geometry.dispose();
      mesh.material.dispose();
    }
  }

  private makeVeil(): Mesh {
    if (this.veil === null) {
      this.veil = new GroundMaterial(this.game);
      this.lighting.follow(this.veil.material);
    }
    const { color, vertexColors } = this.ruled.material;
    // Without its depth a ghost shows through it too, but so would the sea.
    const depthWrite = this.game.ground.seaLevel !== null;
    this.veil.material.setValues({ color, vertexColors, depthWrite, transparent: true, opacity: 0.45 });
    return Object.assign(new Mesh(this.ground.geometry, this.veil.material), { renderOrder: -2, receiveShadow: true });
  }

  private addHills(heights: Heights): Mesh {
    const { ground } = this.game;
    const { lowest } = this;
    this.ruled.material.vertexColors = true;
    const hills = new Mesh(hillsGeometry(trianglesOf(heights, everywhere), ground, lowest), this.ruled.material);
    hills.receiveShadow = true;
    this.group.add(hills);
    if (ground.seaLevel !== null && lowest < ground.seaLevel) {
      // The seabed goes on past the ground's edges. It lies over the deepest ground, which hides the grid there.
      this.addPlane(new MeshLambertMaterial({ color: seabedColor }), lowest + (ground.seaLevel - lowest) / 20);
    }
    return hills;
  }

  private addPlane(material: MeshLambertMaterial, height: number): Mesh {
    const plane = makePlane(material, height);
    // The ground comes after what stands on it, and the sea before anything else that is translucent.
    plane.renderOrder = material.transparent ? -1 : 1;
    this.planes.push(plane);
    this.group.add(plane);
    return plane;
  }
}
