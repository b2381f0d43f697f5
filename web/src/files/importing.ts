import { effect, signal } from "@preact/signals";
import type { Parcel, Refusal } from "trowel";
import { countOf } from "trowel/internal";
import { announce, dismiss, type Notice } from "../notices.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { attempt, post, show } from "./transfer.ts";

/** A file that the server has read. */
export interface Arrival extends Parcel {
  file: File;
  bytes: Uint8Array;
}

interface ImportContext {
  session: Session;
  stage: Stage;
}

/** A place that waits for the player to say where it goes, or which of its parts to take. */
export const undecided = signal<Arrival | null>(null);

export function contentsOf({ count, hasPieces }: Parcel): string {
  return countOf(count, hasPieces ? "object" : "part");
}

function failureOf(file: File): string {
  return `Could not import ${file.name}`;
}

function check(refusal: Refusal | null): void {
  if (refusal !== null) {
    throw new Error(refusal.detail || refusal.line);
  }
}

async function read(file: File, from: string | undefined, { client }: Session): Promise<Arrival> {
  if (file.size > client.maxFileBytes()) {
    throw new Error(`A file must be at most ${client.maxFileBytes() / 2 ** 20} MiB`);
  }
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error("It is a folder, or it cannot be read");
    });
  const route = from === undefined ? "import" : `import?from=${encodeURIComponent(from)}`;
  const { bytes } = await post(route, file, `Sending ${file.name}`, `Reading ${file.name}`);
  const parcel = client.describeParcel(bytes);
  if (parcel === null) {
    throw new Error("This page is from another version of Trowel. Reload it.");
  }
  if (parcel.count === 0 && parcel.elsewhere.length === 0) {
    throw new Error("The file has no parts to place");
  }
  return { ...parcel, file, bytes };
}

async function hold(arrival: Arrival, { session, stage }: ImportContext): Promise<void> {
  await show(`Picking up ${arrival.file.name}`);
  undecided.value = null;
  stage.viewer.makeRoomFor(arrival.bounds);
  session.act((client) => check(client.holdParcel(arrival.bytes)));
  const title = `Holding ${contentsOf(arrival)} from ${arrival.file.name}`;
  announceWhilePasting({ tone: "good", title, lines: arrival.warnings }, session);
}

function announceWhilePasting(notice: Notice, session: Session): void {
  announce(notice);
  const stop = effect(() => {
    // The signal is only as of the last frame, so it is the client that is asked.
    if (session.state.value.tool !== "paste" && session.client.state().tool !== "paste") {
      queueMicrotask(() => {
        stop();
        dismiss(notice);
      });
    }
  });
}

/** A model is taken in hand at once. `from` names a root of a Roblox place. */
export function importFile(file: File, context: ImportContext, from?: string): Promise<void> {
  return attempt(failureOf(file), async () => {
    await show(`Sending ${file.name}`);
    const arrival = await read(file, from, context.session);
    if (arrival.isPlace) {
      undecided.value = arrival;
    } else {
      await hold(arrival, context);
    }
  });
}

export function placeByHand(arrival: Arrival, context: ImportContext): Promise<void> {
  return attempt(failureOf(arrival.file), () => hold(arrival, context));
}

export function keepCoordinates(arrival: Arrival, { session, stage }: ImportContext): Promise<void> {
  return attempt(failureOf(arrival.file), async () => {
    await show(`Placing ${arrival.file.name}`);
    const unanswered = session.client.state().unanswered;
    const verdict = session.client.placeParcel(arrival.bytes);
    session.onChange();
    if (session.client.state().unanswered === unanswered) {
      // The page itself has refused, so the player may still choose otherwise.
      return check(await verdict);
    }
    undecided.value = null;
    stage.viewer.focus();
    check(await verdict);
    const title = `Imported ${contentsOf(arrival)} from ${arrival.file.name}`;
    announce({ tone: "good", title, lines: arrival.warnings });
  });
}
