// Draws docs/performance.svg from the table in docs/performance.md: node scripts/chart.ts
import { readFileSync, writeFileSync } from "node:fs";

interface Row {
  what: string;
  ratio: number;
  target: number | null;
  isMissed: boolean;
}

const [width, labelWidth, rowHeight, top] = [860, 470, 24, 64];
const [least, most] = [0.25, 32];
const [ink, faint, met, missed] = ["#1f2430", "#d5d9e0", "#2f7fd1", "#d9822b"];

/** Those whose peer is Jolt at the same job. */
function rowsIn(page: string): Row[] {
  return page
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()))
    .filter(([, , , peer]) => peer?.startsWith("Jolt: "))
    .filter(([, , , , , target]) => target !== "")
    .map(([, what = "", , , ratio, target = ""]) => ({
      what: what.replace(/ \(.*\)/, ""),
      ratio: Number(ratio),
      target: Number(target.match(/([\d.]+) times/)?.[1]) || null,
      isMissed: target.includes("MISSED"),
    }));
}

function xOf(ratio: number): number {
  return Math.round(labelWidth + ((width - labelWidth - 20) * Math.log(ratio / least)) / Math.log(most / least));
}

function text(x: number, y: number, words: string, anchor = "start"): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${ink}">${words}</text>`;
}

function rule(x: number, from: number, to: number, color: string, thickness = 1): string {
  return `<path d="M${x} ${from}V${to}" stroke="${color}" stroke-width="${thickness}"/>`;
}

function bar({ what, ratio, target, isMissed }: Row, index: number): string {
  const y = top + index * rowHeight;
  const [start, length] = [Math.min(xOf(1), xOf(ratio)), Math.abs(xOf(ratio) - xOf(1))];
  return [
    text(labelWidth - 62, y + 16, what, "end"),
    text(labelWidth - 12, y + 16, `${ratio}×`, "end"),
    `<rect x="${start}" y="${y + 5}" width="${length}" height="14" fill="${isMissed ? missed : met}"/>`,
    target === null ? "" : rule(xOf(target), y + 2, y + 22, ink, 2),
  ].join("");
}

function chartOf(rows: Row[]): string {
  const bottom = top + rows.length * rowHeight;
  const scale = [0.5, 1, 2, 5, 10, 20].map(
    (ratio) => rule(xOf(ratio), top - 4, bottom, faint) + text(xOf(ratio), top - 10, `${ratio}×`, "middle"),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${bottom + 14}" font-family="sans-serif" font-size="13">`,
    "<title>Trowel against Jolt</title>",
    '<rect width="100%" height="100%" fill="white"/>',
    text(width / 2, 24, "Times better than Jolt. A black mark is the target, and an orange bar falls short.", "middle"),
    ...scale,
    ...rows.map(bar),
    "</svg>\n",
  ].join("\n");
}

writeFileSync("docs/performance.svg", chartOf(rowsIn(readFileSync("docs/performance.md", "utf8"))));
