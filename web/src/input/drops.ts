import { signal } from "@preact/signals";
import { importFile } from "../files/importing.ts";
import { announce } from "../notices.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { aimByPointer } from "./aim.ts";

/** Whether a file is being held over the page. */
export const fileIsOver = signal(false);

export function listenForDrops(session: Session, stage: Stage): void {
  window.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      fileIsOver.value = true;
    }
  });
  window.addEventListener("dragleave", (event) => {
    if (event.relatedTarget === null) {
      fileIsOver.value = false;
    }
  });
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    fileIsOver.value = false;
    const [file, another] = event.dataTransfer?.files ?? [];
    if (another !== undefined) {
      announce({ tone: "bad", title: "Drop one file at a time", lines: [] });
    } else if (file !== undefined) {
      aimByPointer(session, { x: event.clientX, y: event.clientY }, false);
      void importFile(file, { session, stage });
    }
  });
}
