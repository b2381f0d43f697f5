import { Color } from "three";
import type { Game, Holdings, Price } from "../index.ts";
import { colorOfPlayer } from "../three/colors.ts";

/** Made once, since a HUD uses it in every frame. */
const withCommas = new Intl.NumberFormat("en");

/** A colour such as 0xff8000, as CSS writes it. */
export function cssColor(color: number): string {
  return `#${color.toString(16).padStart(6, "0")}`;
}

/** The colour of a player's team, or else their own, as CSS writes it. */
export function cssColorOfPlayer(id: number, game: Game | null, { players }: Holdings): string {
  const teamName = players.find((player) => player.id === id)?.team;
  const team = game?.teams.find(({ name }) => name === teamName);
  return (team === undefined ? colorOfPlayer(id) : new Color(team.color)).getStyle();
}

/** A name from a game file, such as `olive_oil`, as a player reads it. */
export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

/** Each entry of a price or a balance, such as "1,200 olive oil". */
export function amountsIn(price: Price): string[] {
  return price.map(({ trait, amount }) => `${withCommas.format(amount)} ${spaced(trait)}`);
}

/** Such as "1 part" or "2,000 parts". */
export function countOf(count: number, noun: string): string {
  return `${withCommas.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A length or an angle, to three decimals at most. */
export function textOfNumber(value: number): string {
  return String(Number(value.toFixed(3)) + 0);
}
