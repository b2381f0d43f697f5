import type { ComponentChildren, JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { reportFault } from "../faults.ts";

/** If its children fail, that is reported and they are left out. A new `key` tries them again. */
export function Boundary({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  const [error] = useErrorBoundary((thrown) => reportFault(`${name} could not be shown`, thrown));
  return <>{error === undefined && children}</>;
}
