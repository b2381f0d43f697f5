import { signal } from "@preact/signals";
import type { Answer } from "trowel";
import { announce, announceRefusal, countOf } from "./notices.ts";
import type { Stage } from "./scene/stage.ts";
import type { Session } from "./session.ts";

export interface Pixel {
  x: number;
  y: number;
}

/** The name of the file that the room is reading. */
export const fileInProgress = signal<string | null>(null);

/** Has the room place each file in turn, and shows the player what arrived. */
export async function importFiles(files: File[], pixel: Pixel, session: Session, stage: Stage): Promise<void> {
  for (const file of files) {
    const failure = `Could not import ${file.name}`;
    fileInProgress.value = file.name;
    try {
      const answer = await submit(file, pixel, session);
      if (answer.refusal) {
        announceRefusal(answer.refusal, failure);
      } else {
        session.act((client) => client.selectCreated(answer.firstId, answer.count));
        stage.viewer.focus();
        const title = `Imported ${countOf(answer.count, "part")} from ${file.name}`;
        announce({ tone: "good", title, lines: answer.warnings });
      }
    } catch {
      announce({ tone: "bad", title: failure, lines: ["It is a folder, or it cannot be read"] });
    } finally {
      fileInProgress.value = null;
    }
  }
}

async function submit(file: File, pixel: Pixel, session: Session): Promise<Answer> {
  // One byte past the limit is enough for the core to refuse it, so a huge file is never read whole.
  const bytes = await file.slice(0, session.core.maxFileBytes + 1).arrayBuffer();
  const request = session.client.dropFile(new Uint8Array(bytes), pixel.x, pixel.y);
  session.onChange();
  return typeof request === "number"
    ? session.answerTo(request)
    : { refusal: request, firstId: 0, count: 0, warnings: [] };
}
