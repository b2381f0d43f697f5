import { signal } from "@preact/signals";
import { afterNextFrame } from "../next-frame.ts";
import { announce } from "../notices.ts";

// The server's routes for files. They answer bytes, or refuse with JSON.

export interface Progress {
  label: string;
  /** From 0 to 1, while that is known. */
  share: number | null;
}

export interface Delivery {
  bytes: Uint8Array<ArrayBuffer>;
  warnings: string[];
}

/** Of the one import or export that is under way. */
export const transfer = signal<Progress | null>(null);

function causeOf(request: XMLHttpRequest): string {
  if (request.getResponseHeader("Content-Type") === "application/json") {
    return JSON.parse(new TextDecoder().decode(request.response)).line;
  }
  return request.status === 413
    ? "A proxy in front of the room takes no file this large."
    : "The server cannot be reached.";
}

/** `sending` shows while the body goes, and `working` from then on. Unlike `fetch`, this can tell how much has gone. */
export function post(route: string, body: Blob | string, sending: string, working: string): Promise<Delivery> {
  const request = new XMLHttpRequest();
  const follow = (label: string) => (event: ProgressEvent) => {
    const share = event.loaded / event.total;
    transfer.value = share < 1 ? { label, share } : { label: working, share: null };
  };
  request.upload.onprogress = follow(sending);
  request.onprogress = follow(working);
  request.open("POST", route);
  request.responseType = "arraybuffer";
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      if (request.status === 200) {
        const warnings = JSON.parse(request.getResponseHeader("Trowel-Warnings") ?? "[]");
        resolve({ bytes: new Uint8Array(request.response), warnings });
      } else {
        reject(new Error(causeOf(request)));
      }
    };
    request.send(body);
  });
}

/** Lets the page show the label, before work that holds it up. */
export async function show(label: string): Promise<void> {
  transfer.value = { label, share: null };
  // The work must also go ahead in a hidden tab.
  await Promise.race([afterNextFrame(), new Promise((resolve) => setTimeout(resolve, 200))]);
}

/** Runs one transfer at a time. If it fails, the player is told why under `title`. */
export async function attempt(title: string, work: () => Promise<void>): Promise<void> {
  if (transfer.value !== null) {
    announce({ tone: "bad", title, lines: ["Another file is under way. Try again when it is done."] });
    return;
  }
  try {
    await work();
  } catch (error) {
    announce({ tone: "bad", title, lines: [error instanceof Error ? error.message : String(error)] });
  } finally {
    transfer.value = null;
  }
}
