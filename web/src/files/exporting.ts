import { announce } from "../notices.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { attempt, post, show } from "./transfer.ts";

export type Format = "rbxm" | "rbxl" | "rbxmx" | "rbxlx" | "glb" | "jsonl";

const millisecondsToSave = 60_000;

function offer(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), millisecondsToSave);
}

/** The page holds only what is near, so even a .glb's objects come from the room. */
export function exportFile(format: Format, isOfSelection: boolean, session: Session, stage: Stage): Promise<void> {
  const name = `${session.game.value?.name ?? "Trowel"}${isOfSelection ? " selection" : ""}.${format}`;
  const label = `Exporting ${name}`;
  return attempt(`Could not export ${name}`, async () => {
    const ids = isOfSelection ? session.client.selectedIds() : undefined;
    await show(label);
    const order = JSON.stringify({ format: format === "glb" ? "parcel" : format, ids });
    const { bytes, warnings } = await post("export", order, label, label);
    if (format === "glb") {
      await show(label);
      offer(name, await stage.world.glbOf(session.client.drawParcel(bytes)));
    } else {
      offer(name, bytes);
    }
    announce({ tone: "good", title: `Exported ${name}`, lines: warnings, isBrief: warnings.length === 0 });
  });
}
