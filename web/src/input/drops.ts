import { signal } from "@preact/signals";
import { importFiles } from "../importing.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";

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
    void importFiles([...(event.dataTransfer?.files ?? [])], { x: event.clientX, y: event.clientY }, session, stage);
  });
}
