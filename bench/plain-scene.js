// Runs in a page: the scene that a developer would first write, with one mesh for each part, dragged as a group.
import * as three from "three";

function geometryOf(shape) {
  if (shape === "ball") {
    return new three.SphereGeometry(0.5, 24, 16);
  }
  if (shape === "cylinder") {
    return new three.CylinderGeometry(0.5, 0.5, 1, 32).rotateZ(Math.PI / 2);
  }
  const slope = new three.Shape(
    [
      [-0.5, -0.5],
      [0.5, -0.5],
      [-0.5, 0.5],
    ].map(([x, y]) => new three.Vector2(x, y)),
  );
  return shape.endsWith("wedge")
    ? new three.ExtrudeGeometry(slope, { bevelEnabled: false }).translate(0, 0, -0.5).rotateY(Math.PI / 2)
    : new three.BoxGeometry();
}

function castleOf(parts) {
  const [geometries, materials, castle] = [{}, {}, new three.Group()];
  for (const { shape, color, position, size, rotation } of parts) {
    geometries[shape] ??= geometryOf(shape);
    materials[color] ??= new three.MeshStandardMaterial({ color });
    const mesh = new three.Mesh(geometries[shape], materials[color]);
    mesh.position.fromArray(position);
    mesh.scale.fromArray(size);
    mesh.quaternion.fromArray(rotation);
    castle.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
  }
  return castle;
}

export function show(parts, view) {
  const renderer = new three.WebGLRenderer({ antialias: true });
  renderer.setSize(innerWidth, innerHeight);
  renderer.shadowMap.enabled = true;
  document.body.append(renderer.domElement);
  const camera = new three.PerspectiveCamera(50, innerWidth / innerHeight, 1, 10_000);
  camera.position.fromArray(view);
  camera.lookAt(...view.slice(3));

  const sun = Object.assign(new three.DirectionalLight(0xffffff, 2.6), { castShadow: true });
  sun.position.set(300, 800, 400);
  sun.shadow.mapSize.setScalar(2048);
  Object.assign(sun.shadow.camera, { left: -500, right: 500, top: 500, bottom: -500, far: 2000 });
  const ground = new three.Mesh(
    new three.PlaneGeometry(9000, 9000).rotateX(-Math.PI / 2),
    new three.MeshStandardMaterial(),
  );
  const castle = castleOf(parts);
  const scene = new three.Scene().add(
    sun,
    new three.HemisphereLight(),
    Object.assign(ground, { receiveShadow: true }),
    castle,
  );
  addEventListener("pointermove", ({ clientX }) => {
    castle.position.x = clientX - innerWidth / 2;
    requestAnimationFrame(() => renderer.render(scene, camera));
  });
}
