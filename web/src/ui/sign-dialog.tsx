import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../session.ts";
import { SignText } from "./controls/sign-text.tsx";

/** Asks what to write on a piece. It stays open if the text is refused, so that nothing typed is lost. */
export function SignDialog({ session, text }: { session: Session; text: string }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  const [draft, setDraft] = useState(text);
  const [fault, setFault] = useState("");
  useLayoutEffect(() => {
    document.exitPointerLock?.();
    dialog.current?.showModal();
    box.current?.select();
  }, []);

  const finish = (written: string | null): void =>
    session.act((client) => {
      const refusal = client.finishWriting(written);
      setFault(refusal === null ? "" : refusal.detail || refusal.line);
    });

  return (
    <dialog ref={dialog} class="question panel" aria-label="Write on the sign" onCancel={() => finish(null)}>
      <h1>Write on the sign</h1>
      <SignText box={box} text={draft} onInput={setDraft} onEnter={() => finish(draft)} />
      <p role="status">{fault || "Shift + Enter starts a new line."}</p>
      <div>
        <button type="button" onClick={() => finish(null)}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={() => finish(draft)}>
          Write
        </button>
      </div>
    </dialog>
  );
}
