import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  MeshBasicMaterial,
  type MeshStandardMaterial,
  Plane,
  SRGBColorSpace,
  Vector3,
} from "three";
import { dimmedAtNight } from "./caps.ts";
import type { Daylight } from "./daylight.ts";
import { discard } from "./instanced.ts";
import { sectionOf } from "./sections.ts";
import { extendShader } from "./shaders.ts";

/** As in the shaders, which keep what ends at the cut and drop what stands on it. */
const cutTolerance = 0.004;
/** Each takes a draw call. Instances of one model seldom meet the cut in more than a few ways. */
const mostSectionsOfFigure = 24;
/** As dark as the caps of parts. */
const shade = 0.58;

interface Capped {
  /** They have the same instances. The caps are children of the first. */
  meshes: InstancedMesh[];
  /** A model's own materials, which colour its caps. A truss has none. */
  originals: Material[];
  caps: InstancedMesh[];
  /** The height in the meshes' frame that the caps were made for. */
  level: number | null;
}

/** Closes trusses and glTF models where the height cut goes through them. Their shapes are too free for a shader. */
export class SectionCaps {
  private readonly figures = new Map<InstancedMesh, Capped>();
  private readonly materials = new Map<Material | undefined, Material>();
  private hasCaps = false;

  constructor(private readonly daylight: Daylight) {}

  /** To be called whenever the meshes are given instances. They are followed until they are disposed of. */
  follow(meshes: InstancedMesh[], originals: Material[], isCut: boolean): void {
    const [first] = meshes;
    if (first === undefined) {
      return;
    }
    const known = this.figures.get(first);
    discard(known?.caps ?? []);
    this.figures.delete(first);
    if (isCut) {
      this.figures.set(first, { meshes, originals, caps: [], level: null });
    }
    if (isCut && known === undefined) {
      first.addEventListener("dispose", () => this.figures.delete(first));
    }
  }

  update(cut: number | null): void {
    if (cut === null && !this.hasCaps) {
      return;
    }
    this.hasCaps = cut !== null;
    const position = new Vector3();
    for (const [first, figure] of this.figures) {
      const level = cut === null ? null : cut - first.getWorldPosition(position).y;
      if (level !== figure.level) {
        discard(figure.caps);
        Object.assign(figure, { level, caps: level === null ? [] : this.capsOf(first, figure, level) });
      }
    }
  }

  dispose(): void {
    for (const material of this.materials.values()) {
      material.dispose();
    }
  }

  private capsOf(first: InstancedMesh, figure: Capped, level: number): InstancedMesh[] {
    const isCrossed = ({ boundingBox: box }: InstancedMesh): boolean =>
      box !== null && box.min.y < level && box.max.y > level;
    const crossings = figure.meshes.some(isCrossed) ? crossingsOf(figure, level) : [];
    const caps = crossings.slice(0, mostSectionsOfFigure).map((crossing) => this.capOf(first, figure, crossing));
    for (const cap of caps) {
      first.add(cap);
    }
    return caps;
  }

  private capOf(first: InstancedMesh, { meshes, originals }: Capped, { plane, indexes }: Crossing): InstancedMesh {
    const { corners, widest } = sectionOf(
      meshes.map(({ geometry }) => geometry),
      plane,
    );
    const geometry = new BufferGeometry().setFromPoints(corners);
    geometry.setAttribute(
      "uv",
      new Float32BufferAttribute(
        corners.flatMap(() => [...widest.uv]),
        2,
      ),
    );

    const cap = new InstancedMesh(geometry, this.materialFor(originals[widest.index]), indexes.length);
    const paint = first.geometry.getAttribute("paint");
    const [matrix, color] = [new Matrix4(), new Color()];
    for (const [place, index] of indexes.entries()) {
      first.getMatrixAt(index, matrix);
      cap.setMatrixAt(place, matrix);
      cap.setColorAt(place, color.setRGB(paint.getX(index), paint.getY(index), paint.getZ(index), SRGBColorSpace));
    }
    return Object.assign(cap, { boundingBox: first.boundingBox, boundingSphere: first.boundingSphere });
  }

  private materialFor(original: Material | undefined): Material {
    const known = this.materials.get(original);
    if (known !== undefined) {
      return known;
    }
    const { color = new Color(), map = null } = (original ?? {}) as Partial<MeshStandardMaterial>;
    const material = new MeshBasicMaterial({ color: color.clone().multiplyScalar(shade), map, side: DoubleSide });
    extendShader(material, dimmedAtNight, this.daylight.uniforms);
    this.materials.set(original, material);
    return material;
  }
}

/** The instances that the cut meets in the same plane of their model. */
interface Crossing {
  plane: Plane;
  indexes: number[];
}

/** The commonest first. */
function crossingsOf({ meshes, originals }: Capped, level: number): Crossing[] {
  const crossings = new Map<string, Crossing>();
  const matrix = new Matrix4();
  for (let index = 0; index < (meshes[0]?.count ?? 0); ++index) {
    meshes[0]?.getMatrixAt(index, matrix);
    const { 1: x, 5: y, 9: z, 13: height } = matrix.elements;
    const plane = new Plane(new Vector3(x, y, z), height - level - cutTolerance / 2).normalize();
    // A model that stands on the cut is not drawn at all.
    const isDrawn = originals.length === 0 || height < level - cutTolerance;
    if (isDrawn && meshes.some(({ geometry }) => geometry.boundingBox?.intersectsPlane(plane))) {
      const key = [...plane.normal, plane.constant].map((number) => Math.round(1e4 * number)).join();
      const crossing = crossings.get(key) ?? { plane, indexes: [] };
      crossings.set(key, crossing);
      crossing.indexes.push(index);
    }
  }
  return [...crossings.values()].sort((one, other) => other.indexes.length - one.indexes.length);
}
