import { Color, Matrix4, Vector3 } from "three";
import type { PlacedSign } from "../values.ts";

export const signPixels = { width: 512, height: 256 };

/** Text is measured at this size, and scaled to fit. */
const fontPixels = 100;
const font = `700 ${fontPixels}px Inter, system-ui, sans-serif`;
const lineHeight = 1.25 * fontPixels;
/** Of the face's shorter side, on each edge. */
const marginShare = 0.08;

/** A sign's text, drawn to fill a canvas, and the shares of the face's width and height that it is to cover. */
export interface Lettering {
  canvas: HTMLCanvasElement;
  shares: [width: number, height: number];
}

interface Word {
  text: string;
  width: number;
  /** Without the space that follows it. */
  inkWidth: number;
}

interface Block {
  lines: string[];
  width: number;
  height: number;
}

export function aspectOf({ toRight, toTop }: PlacedSign): number {
  return Number((Math.hypot(...toRight) / Math.hypot(...toTop)).toPrecision(3));
}

/** The runs that a line may not break within. The browser knows the words of scripts that have no spaces. */
function wordsOf(paragraph: string, context: CanvasRenderingContext2D): Word[] {
  const texts: string[] = [];
  let followsWord = false;
  for (const { segment, isWordLike = false } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(
    paragraph,
  )) {
    const last = texts.at(-1);
    const mayBreak =
      last === undefined || (segment.trim() !== "" && /[\s。、，-]$/u.test(last)) || (isWordLike && followsWord);
    texts.push(mayBreak ? segment : `${texts.pop()}${segment}`);
    followsWord = isWordLike;
  }
  const widthOf = (text: string): number => context.measureText(text).width;
  return texts.map((text) => ({ text, width: widthOf(text), inkWidth: widthOf(text.trimEnd()) }));
}

function wrapped(paragraphs: Word[][], mostWidth: number): Block {
  const lines: string[] = [];
  let widest = 0;
  for (const words of paragraphs) {
    let [line, width] = ["", 0];
    for (const word of words) {
      if (line !== "" && width + word.inkWidth > mostWidth) {
        lines.push(line);
        [line, width] = ["", 0];
      }
      widest = Math.max(widest, width + word.inkWidth);
      [line, width] = [line + word.text, width + word.width];
    }
    lines.push(line);
  }
  // With room for what overhangs, so that no ink touches the texture's edge.
  return { lines, width: widest + 0.2 * fontPixels, height: lines.length * lineHeight };
}

/** Draws the text as large as fits the face. */
export function letteringOf(sign: PlacedSign): Lettering {
  const canvas = Object.assign(document.createElement("canvas"), signPixels);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.font = font;

  const aspect = aspectOf(sign);
  const margin = 2 * marginShare * Math.min(aspect, 1);
  const scaleOf = ({ width, height }: Block): number => Math.min((aspect - margin) / width, (1 - margin) / height);
  const paragraphs = sign.text.split(/\r?\n/).map((paragraph) => wordsOf(paragraph, context));
  let best = wrapped(paragraphs, Number.POSITIVE_INFINITY);
  for (let width = best.width; width > fontPixels; width *= 0.92) {
    const block = wrapped(paragraphs, width);
    best = scaleOf(block) > 1.05 * scaleOf(best) ? block : best;
  }

  context.scale(canvas.width / best.width, canvas.height / best.height);
  Object.assign(context, { textAlign: "center", textBaseline: "middle", fillStyle: new Color(sign.color).getStyle() });
  for (const [index, line] of best.lines.entries()) {
    // The isolate gives each line the direction of its own first letter.
    context.fillText(`\u2068${line.trim()}\u2069`, best.width / 2, (index + 0.54) * lineHeight);
  }
  return { canvas, shares: [(best.width * scaleOf(best)) / aspect, best.height * scaleOf(best)] };
}

/** Takes the square from -1 to 1 to where the text lies, just off the face. */
export function placeOfText(sign: PlacedSign, [width, height]: Lettering["shares"], origin: Vector3): Matrix4 {
  const right = new Vector3(...sign.toRight).multiplyScalar(width);
  const top = new Vector3(...sign.toTop).multiplyScalar(height);
  const normal = new Vector3().crossVectors(right, top).normalize();
  const center = new Vector3(...sign.center).sub(origin).addScaledVector(normal, 0.002);
  return new Matrix4().makeBasis(right, top, normal).setPosition(center);
}
