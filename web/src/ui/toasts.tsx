import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { dismiss, notices } from "../notices.ts";

/** The children come first, and stay until whoever gave them takes them away. Then come the newest, since there may not be room for all. */
export function Toasts({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div class="toasts" aria-live="polite">
      {children}
      {notices.value.toReversed().map((notice) => (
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
