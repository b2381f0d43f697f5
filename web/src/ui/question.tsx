import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { openQuestion } from "../questions.ts";

/** Cancel has the focus, so a stray key does no harm. */
export function QuestionDialog(): JSX.Element | null {
  const question = openQuestion.value;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (dialog.current !== null) {
      document.exitPointerLock?.();
      dialog.current.showModal();
    }
  }, [question]);
  if (question === null) {
    return null;
  }
  const { title, text, verb, answer } = question;
  return (
    <dialog ref={dialog} class="question panel" aria-label={title} onCancel={() => answer(false)}>
      <h1>{title}</h1>
      <p>{text}</p>
      <div>
        <button type="button" onClick={() => answer(false)}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={() => answer(true)}>
          {verb}
        </button>
      </div>
    </dialog>
  );
}
