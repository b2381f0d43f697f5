import type { JSX } from "preact";
import { countOf } from "trowel/internal";
import { type Arrival, contentsOf, importFile, keepCoordinates, placeByHand, undecided } from "../files/importing.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { Drawer } from "./drawer.tsx";

interface Props {
  session: Session;
  stage: Stage;
  arrival: Arrival;
}

const mostRootsOffered = 3;

/** Asks where a dropped place is to go. */
export function Landing(props: Props): JSX.Element {
  const { arrival } = props;
  const dismiss = (): void => {
    undecided.value = null;
  };
  return (
    <Drawer title="Import a place" onClose={dismiss}>
      <strong>{arrival.file.name}</strong>
      {arrival.count > 0 ? (
        <Where {...props} />
      ) : (
        <p class="step">Its Workspace has no parts, but it keeps some elsewhere.</p>
      )}
      {arrival.elsewhere.length > 0 && <OtherRoots {...props} />}
    </Drawer>
  );
}

function Where(props: Props): JSX.Element {
  const { arrival } = props;
  return (
    <>
      <p class="step">Where shall its {contentsOf(arrival)} go?</p>
      <button type="button" class="primary wide" onClick={() => keepCoordinates(arrival, props)}>
        Keep its coordinates
      </button>
      <button type="button" class="wide" onClick={() => placeByHand(arrival, props)}>
        Put it down by hand
      </button>
      {arrival.warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </>
  );
}

function OtherRoots(props: Props): JSX.Element {
  const { file, count, elsewhere } = props.arrival;
  const fullest = elsewhere.toSorted((first, second) => second.count - first.count).slice(0, mostRootsOffered);
  const total = elsewhere.reduce((sum, root) => sum + root.count, count);
  return (
    <>
      {count === 0 &&
        fullest.map((root) => (
          <button key={root.name} type="button" class="wide" onClick={() => importFile(file, props, root.name)}>
            Take {countOf(root.count, "part")} from {root.name}
          </button>
        ))}
      {(count > 0 || elsewhere.length > 1) && (
        <button type="button" class="wide" onClick={() => importFile(file, props, "all")}>
          Take all {countOf(total, "part")}
        </button>
      )}
    </>
  );
}
