import { Group } from "three";
import type { Area, Ground, State } from "../index.ts";
import { AreasView } from "./areas.ts";

/** The areas on the ground while the player is building, and the one that their ghost would claim. */
export class ClaimsView {
  readonly group = new Group();
  private readonly areas = new AreasView();
  private readonly claim = new AreasView();
  private shownAreas: Area[] | null = null;
  private shownGround: Ground | null = null;
  private shownClaim = "";

  constructor() {
    this.group.add(this.areas.mesh, this.claim.mesh);
  }

  /** True if that has changed what shows. */
  show(areas: Area[], state: State, ground: Ground): boolean {
    return [this.showAreas(areas, state, ground), this.showClaim(state, ground)].includes(true);
  }

  private showAreas(areas: Area[], state: State, ground: Ground): boolean {
    const isBuilding = !state.isSelecting || state.ghost !== null;
    const wasVisible = this.areas.mesh.visible;
    const areNew = areas !== this.shownAreas || ground !== this.shownGround;
    if (areNew) {
      this.areas.show(areas, ground);
    }
    this.shownAreas = areas;
    this.shownGround = ground;
    this.areas.mesh.visible = isBuilding && state.pieceOptions.showAreas && areas.length > 0;
    return areNew || this.areas.mesh.visible !== wasVisible;
  }

  private showClaim({ ghost }: State, ground: Ground): boolean {
    const claims: Area[] = ghost?.claim ? [{ ...ghost.claim, standing: ghost.refusal ? "closed" : "admitted" }] : [];
    const description = JSON.stringify(claims);
    if (description === this.shownClaim) {
      return false;
    }
    this.shownClaim = description;
    this.claim.show(claims, ground);
    this.claim.mesh.visible = claims.length > 0;
    return true;
  }
}
