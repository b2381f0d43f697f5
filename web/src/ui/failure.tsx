import type { JSX } from "preact";

/** Covers the page when it cannot go on. */
export function Failure({ title, cause }: { title: string; cause: string }): JSX.Element {
  return (
    <div class="failure" role="alert">
      <h1>{title}</h1>
      <p>{cause}</p>
      <button type="button" aria-pressed="true" onClick={() => location.reload()}>
        Reload
      </button>
    </div>
  );
}
