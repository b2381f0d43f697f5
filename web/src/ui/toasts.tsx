import { X } from "lucide-preact";
import type { JSX } from "preact";
import { dismiss, notices } from "../notices.ts";

export function Toasts(): JSX.Element {
  return (
    <div class="toasts" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.title} class={`toast panel ${notice.tone}`}>
          <div>
            <strong>{notice.title}</strong>
            {notice.lines.map((line) => (
              <p key={line}>{line}</p>
            ))}
          </div>
          <button type="button" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
