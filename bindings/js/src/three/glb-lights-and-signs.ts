import {
  CanvasTexture,
  type Light,
  MathUtils,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  PointLight,
  SpotLight,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { LightsAndSigns, PlacedLight, PlacedSign } from "../values.ts";
import { letteringOf, placeOfText } from "./sign-text.ts";

/** The exporter writes these as KHR_lights_punctual, whose lights shine along their nodes' -z. */
function lightNodeOf({ position, direction, color, range, brightness, angle }: PlacedLight): Light {
  // glTF's lights fade with the square of the distance. This makes them as bright as ours at a third of the range.
  const candelas = brightness * (range / 3) ** 2 * Math.PI;
  const light =
    angle === 0
      ? new PointLight(color, candelas, range)
      : new SpotLight(color, candelas, range, MathUtils.degToRad(angle / 2), 0.4);
  light.name = "Light";
  light.position.set(...position);
  if (light instanceof SpotLight) {
    light.quaternion.setFromUnitVectors(new Vector3(0, 0, -1), new Vector3(...direction));
    light.add(light.target).target.position.set(0, 0, -1);
  }
  return light;
}

/** A picture of the text, with the text itself in the node's extras. */
function signNodeOf(sign: PlacedSign): Mesh {
  const { canvas, shares } = letteringOf(sign);
  const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
  const mesh = new Mesh(new PlaneGeometry(2, 2), new MeshStandardMaterial({ map, transparent: true }));
  placeOfText(sign, shares, new Vector3()).decompose(mesh.position, mesh.quaternion, mesh.scale);
  return Object.assign(mesh, { name: "Sign", userData: { text: sign.text } });
}

/** Nodes for the lights and the signs, where they are in the world. */
export function nodesOf({ lights, signs }: LightsAndSigns): Object3D[] {
  return [...lights.map(lightNodeOf), ...signs.map(signNodeOf)];
}
