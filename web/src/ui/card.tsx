import type { ComponentChildren, JSX } from "preact";
import logo from "./logo.svg";

/** Covers the page, before the room or in its place. */
export function Card({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="cover">
      <main class="panel">
        <img src={logo} alt="" />
        <h1>{title}</h1>
        {children}
      </main>
    </div>
  );
}
