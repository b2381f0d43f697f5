// A whole building game in a page, with no server: the room runs here too.
import { PerspectiveCamera, Scene, Timer, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { createClient, createRoom, type Hooks } from "trowel";
import { BuildControls, WorldView } from "trowel/three";

const help = "Click to build. R turns, Q switches to dragging, and the right button orbits.";

const hooks: Hooks = {
  checkPlace: ({ bounds }) => (bounds.high[1] > 8 ? { reason: "not-allowed", detail: "No higher than 8" } : null),
};

const room = await createRoom({ hooks });
room.commands.placePart({ position: [0, 0.5, 0], size: [16, 1, 12], material: "cobblestone" });
room.commands.placePart({ position: [-5, 4.5, -3], size: [4, 7, 4], material: "wood_planks", color: "#a9794b" });

const client = await createClient({ hooks });
await client.join(room, "ann");
client.changeSettings({ size: [4, 2, 2], material: "brick", color: "#b5654a" });
client.setTool("build");

const renderer = new WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
renderer.setPixelRatio(devicePixelRatio);
const canvas = document.body.appendChild(renderer.domElement);
const scene = new Scene();
const camera = new PerspectiveCamera(50, 1, 0.5, 5000);
camera.position.set(12, 16, 22);

// The left button and the first finger are the builder's.
const orbit = new OrbitControls(camera, canvas);
orbit.mouseButtons = { MIDDLE: orbit.mouseButtons.RIGHT, RIGHT: orbit.mouseButtons.LEFT };
orbit.touches = { TWO: orbit.touches.TWO };

const view = new WorldView(client, scene);
const controls = new BuildControls(client, camera, canvas);

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const timer = new Timer();
renderer.setAnimationLoop((time) => {
  const seconds = timer.update(time).getDelta();
  controls.update(seconds);
  view.update(seconds, { camera, distance: orbit.getDistance() });
  renderer.render(scene, camera);

  const { ghost, partCount } = client.state();
  document.querySelector("p")?.replaceChildren(ghost?.refusal?.detail ?? `${partCount} parts. ${help}`);
});
