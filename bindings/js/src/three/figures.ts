import { Color, InstancedMesh, MathUtils, Matrix4, MeshLambertMaterial, Vector3 } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { Figure, Vector } from "../index.ts";
import { colorOfPlayer } from "./colors.ts";

type Dress = Record<"skin" | "top" | "legs" | "boots" | "hat" | "eyes", Color>;

/** A box of a figure that is one unit tall and faces +z. */
interface Limb {
  dress: keyof Dress;
  size: Vector;
  center: Vector;
  /** The height about which it swings, and how far and which way. */
  swing?: [pivot: number, share: number];
}

function bothSides(limb: Limb): Limb[] {
  const [x, y, z] = limb.center;
  const mirrored: Limb = { ...limb, center: [-x, y, z] };
  return [limb, limb.swing ? { ...mirrored, swing: [limb.swing[0], -limb.swing[1]] } : mirrored];
}

const body: Limb[] = [
  { dress: "top", size: [0.25, 0.33, 0.16], center: [0, 0.535, 0] },
  { dress: "skin", size: [0.22, 0.22, 0.21], center: [0, 0.81, 0] },
  ...bothSides({ dress: "eyes", size: [0.026, 0.04, 0.02], center: [0.048, 0.81, 0.101] }),
  ...bothSides({ dress: "legs", size: [0.11, 0.35, 0.12], center: [0.063, 0.225, 0], swing: [0.39, 1] }),
  ...bothSides({ dress: "boots", size: [0.116, 0.08, 0.17], center: [0.063, 0.04, 0.018], swing: [0.39, 1] }),
  ...bothSides({ dress: "top", size: [0.075, 0.24, 0.09], center: [0.16, 0.57, 0], swing: [0.66, -0.8] }),
  ...bothSides({ dress: "skin", size: [0.066, 0.08, 0.075], center: [0.16, 0.425, 0], swing: [0.66, -0.8] }),
];

const builder: Limb[] = [
  ...body,
  { dress: "hat", size: [0.245, 0.13, 0.235], center: [0, 0.93, 0] },
  { dress: "hat", size: [0.255, 0.024, 0.31], center: [0, 0.875, 0.032] },
];

const villager: Limb[] = [
  ...body,
  { dress: "hat", size: [0.2, 0.1, 0.2], center: [0, 0.945, 0] },
  { dress: "hat", size: [0.37, 0.024, 0.37], center: [0, 0.9, 0] },
];

const skins = ["#f0c8a4", "#a8714a", "#dba77c", "#7a4f33"];
const tunics = ["#a8493a", "#4f6fa0", "#e3dcc6", "#7a5a94", "#3f7a6a"];
const mostFigures = 80;
const radiansOfSwing = 0.75;
/** In heights: of two steps, and the speed from which the legs swing fully. */
const strideLength = 1.25;
const briskSpeed = 2;

function dressOf({ player, number }: Figure): Dress {
  const isVillager = player === 0;
  return {
    skin: new Color(skins[(player + number) % skins.length]),
    top: isVillager ? new Color(tunics[number % tunics.length]) : colorOfPlayer(player),
    legs: new Color(isVillager ? "#6b5640" : "#3d4f73"),
    boots: new Color("#3a2c22"),
    hat: new Color(isVillager ? "#dcbd72" : "#ffc531"),
    eyes: new Color("#20242c"),
  };
}

function matrixOf({ size, center, swing }: Limb, angle: number): Matrix4 {
  const [pivot, share] = swing ?? [0, 0];
  return new Matrix4()
    .makeRotationX(angle * share)
    .setPosition(0, pivot, 0)
    .multiply(new Matrix4().makeScale(...size).setPosition(center[0], center[1] - pivot, center[2]));
}

/** Every character and villager, in one draw call. */
export class FiguresView {
  readonly mesh = new InstancedMesh(
    new RoundedBoxGeometry(1, 1, 1, 2, 0.2),
    new MeshLambertMaterial(),
    mostFigures * builder.length,
  );

  constructor() {
    Object.assign(this.mesh, { castShadow: true, receiveShadow: true, frustumCulled: false, visible: false });
  }

  show(figures: Figure[], height: number): void {
    this.mesh.count = 0;
    this.mesh.visible = figures.length > 0;
    // The instances are floats, which are coarse far from the mesh's own origin.
    this.mesh.position.set(...(figures[0]?.feet ?? [0, 0, 0]));
    for (const figure of figures.slice(0, mostFigures)) {
      this.add(figure, height);
    }
    this.mesh.instanceMatrix.needsUpdate = true;
    if (this.mesh.instanceColor !== null) {
      this.mesh.instanceColor.needsUpdate = true;
    }
  }

  private add(figure: Figure, height: number): void {
    const effort = Math.sqrt(MathUtils.clamp(figure.speed / height / briskSpeed, 0, 1));
    const angle = radiansOfSwing * effort * Math.sin((2 * Math.PI * figure.walked) / height / strideLength);
    const stance = new Matrix4()
      .makeRotationY(Math.atan2(figure.facing[0], figure.facing[2]))
      .scale(new Vector3().setScalar(height))
      .setPosition(new Vector3(...figure.feet).sub(this.mesh.position));
    const dress = dressOf(figure);
    for (const limb of figure.player === 0 ? villager : builder) {
      this.mesh.setMatrixAt(this.mesh.count, matrixOf(limb, angle).premultiply(stance));
      this.mesh.setColorAt(this.mesh.count++, dress[limb.dress]);
    }
  }
}
