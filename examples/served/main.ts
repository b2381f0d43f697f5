// A playable client of `trowel serve`, with a look of its own. docs/javascript.md says how to serve it.
import * as THREE from "three";
import { createClient, type Figure, type Refusal } from "trowel";
import { type Admission, keepConnected, signIn } from "trowel/server";
import { type Avatar, BuildControls, colorOfPlayer, FollowCamera, type ShownPiece, WorldView } from "trowel/three";
import { Handles, Hud, Palette } from "trowel/ui";

const help = "W A S D walk, the right button looks, and R turns a piece.";
const [header, footer] = [document.createElement("header"), document.createElement("footer")];
const status = document.createElement("output");
document.body.append(header, footer);
header.append(status);

/** The link's key lets the player in, and a cookie does so from then on. */
async function enter(): Promise<Admission> {
  let answer = await signIn(location.href);
  while ("error" in answer ? answer.error === "name-taken" : answer.name === null) {
    answer = await signIn(location.href, { name: prompt("What is your name?") || "Stranger" });
  }
  if ("error" in answer) {
    status.value = answer.line;
    throw new Error(answer.line);
  }
  history.replaceState(null, "", location.pathname);
  return answer;
}

/** A pawn that hops as it walks. */
function makeAvatar({ player }: Figure): Avatar {
  const height = client.game()?.characterHeight ?? 1;
  const paint = new THREE.MeshStandardMaterial({ color: colorOfPlayer(player), roughness: 0.4 });
  const body = new THREE.Mesh(new THREE.ConeGeometry(0.24, 0.8, 24).translate(0, 0.4, 0), paint);
  const head = new THREE.Mesh(new THREE.SphereGeometry(0.16).translate(0, 0.82, 0), paint);
  body.castShadow = head.castShadow = true;
  body.add(head).scale.setScalar(height);
  return {
    object: body,
    update: ({ walked, speed }) => body.position.setY(speed > 0.1 ? 0.15 * Math.abs(Math.sin(2 * walked)) : 0),
    dispose: () => [body.geometry, head.geometry, paint].map((each) => each.dispose()),
  };
}

/** The pieces whose kinds have `view = "spinning"` in the game's file. */
const spinning = new Set<THREE.Object3D>();
function onPiece({ view, object }: ShownPiece): () => void {
  if (view === "spinning") {
    spinning.add(object);
  }
  return () => spinning.delete(object);
}

let quiet = 0;
function say(text: string): void {
  status.value = text;
  clearTimeout(quiet);
  quiet = window.setTimeout(() => status.replaceChildren(help), 5000);
}
const complain = (refusal: Refusal | null) => refusal && say(client.explain(refusal).title);

const admission = await enter();
const client = await createClient({ onMessage: say, onAnswer: ({ refusal }) => complain(refusal) });

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
const canvas = renderer.domElement;
const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera(60, 1, 0.1, 5000)];

const view = new WorldView(client, scene, { gameFolder: "game/", levelOfDetail: true, makeAvatar, onPiece });
const controls = new BuildControls(client, camera, canvas, { walks: true, onRefusal: complain });
const follow = new FollowCamera(client, camera, canvas);
const [handles, hud, palette] = [new Handles(), new Hud(client, view, camera), new Palette(client, view)];
document.body.prepend(canvas, handles.element, hud.element);
header.prepend(hud.balances);
footer.append(palette.variants, palette.element);

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

let wasLive = false;
const timer = new THREE.Timer();
renderer.setAnimationLoop((time) => {
  const seconds = timer.update(time).getDelta();
  follow.update(seconds);
  controls.update(seconds);
  view.update(seconds, { camera, distance: follow.distance, isFirstPerson: follow.hidesCharacter });
  for (const object of spinning) {
    object.rotation.y = timer.getElapsed();
  }
  renderer.render(scene, camera);

  const state = client.state();
  for (const piece of [handles, hud, palette]) {
    piece.update(state);
  }
  if (state.isLive !== wasLive) {
    wasLive = state.isLive;
    status.value = wasLive ? help : "Reconnecting…";
    // A game with a reach gives each player a character, and any other waits to be asked.
    if (wasLive && !client.game()?.hasReach && client.feet() === null) {
      client.respawn();
    }
  }
});

status.value = await keepConnected(client, admission, { onHindrance: (line) => line && say(line) });
renderer.setAnimationLoop(null);
