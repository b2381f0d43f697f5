import { BufferGeometry, Float32BufferAttribute, Group, Mesh, MeshBasicMaterial } from "three";

const overlay = { transparent: true, depthWrite: false, fog: false, polygonOffset: true, polygonOffsetUnits: -4 };
/** In character heights. The mesh only comes near the ground that it follows. */
const lift = 0.03;

/** The navmesh, laid over the world. */
export class PathsView {
  readonly group = new Group();
  private readonly meshes = [
    new Mesh(undefined, new MeshBasicMaterial({ ...overlay, color: "#18b9ff", opacity: 0.38 })),
    new Mesh(undefined, new MeshBasicMaterial({ ...overlay, color: "#e6faff", opacity: 0.4, wireframe: true })),
  ];

  constructor() {
    this.group.add(...this.meshes);
    this.group.visible = false;
  }

  show(corners: Float64Array, characterHeight: number): void {
    const [x = 0, y = 0, z = 0] = corners;
    const local = corners.map((coordinate, index) => coordinate - (corners[index % 3] ?? 0));
    const geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute([...local], 3));
    for (const mesh of this.meshes) {
      mesh.geometry.dispose();
      mesh.geometry = geometry;
    }
    this.group.position.set(x, y + lift * characterHeight, z);
    this.group.visible = corners.length > 0;
  }
}
