import { signal } from "@preact/signals";
import { Boxes, Trash } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Blueprint } from "trowel";
import { amountsIn, countOf } from "trowel/internal";
import { usesTouch } from "../input/pointer.ts";
import { keysOf, shortcuts } from "../input/shortcuts.ts";
import { announce } from "../notices.ts";
import { ask } from "../questions.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { IconButton } from "./controls/icon-button.tsx";
import { closeDrawer, Drawer, openDrawer } from "./drawer.tsx";
import { useIsInView } from "./use-is-in-view.ts";
import { usePicture } from "./use-picture.ts";

interface Props {
  session: Session;
  stage: Stage;
}

const wantsName = signal(false);

/** A larger blueprint is fetched only to be placed, and not for its picture. */
const mostFetchedForPicture = 10_000;

/** Opens the drawer, ready for the selection's name to be typed. */
export function askForBlueprintName(): void {
  openDrawer.value = "blueprints";
  wantsName.value = true;
}

/** The builds that this world keeps. */
export function Blueprints(props: Props): JSX.Element {
  const { partCount, pieceCount } = props.session.selection.value;
  const blueprints = props.session.blueprints.value;
  return (
    <Drawer title="Blueprints">
      {partCount + pieceCount > 0 ? (
        <Naming session={props.session} />
      ) : (
        <p>Select a build to keep it here, for everybody in this world to place.</p>
      )}
      {blueprints.map((blueprint) => (
        <Card key={blueprint.name} {...props} blueprint={blueprint} />
      ))}
    </Drawer>
  );
}

function Naming({ session }: { session: Session }): JSX.Element {
  const [text, setText] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const name = text.trim();
  useLayoutEffect(() => {
    if (wantsName.value) {
      wantsName.value = false;
      input.current?.focus();
    }
  }, [wantsName.value]);
  const save = (event: Event): void => {
    event.preventDefault();
    input.current?.blur();
    session.work("Saving", (client) => {
      const refusal = client.saveBlueprint(name);
      setText(refusal === null ? "" : text);
      return refusal;
    });
  };
  return (
    <form class="naming" onSubmit={save}>
      <input
        ref={input}
        type="text"
        aria-label="Blueprint name"
        placeholder="Name the selection"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
      />
      <button type="submit" class="primary" disabled={name === ""}>
        {session.blueprints.value.some((blueprint) => blueprint.name === name) ? "Replace" : "Save"}
      </button>
    </form>
  );
}

/** Drawing a blueprint fetches it, so only those in view are drawn. */
function Picture({ session, stage, blueprint }: Props & { blueprint: Blueprint }): JSX.Element {
  const frame = useRef<HTMLSpanElement>(null);
  const isWanted = useIsInView(frame) === true && (blueprint.isLoaded || blueprint.count <= mostFetchedForPicture);
  const picture = usePicture(stage, () => {
    const drawing = isWanted ? session.client.drawBlueprint(blueprint.name) : null;
    return blueprint.isLoaded ? drawing : null;
  }, [blueprint, isWanted]);
  return (
    <span class="picture" ref={frame}>
      {picture === null ? <Boxes /> : <img src={picture} alt="" draggable={false} />}
    </span>
  );
}

/** Without undo it is gone for good, so the player is asked first. */
async function remove(session: Session, name: string): Promise<void> {
  const canUndo = session.game.peek()?.allowsUndo === true;
  if (!canUndo && !(await ask({ title: `Remove ${name}?`, text: "This game has no undo.", verb: "Remove" }))) {
    return;
  }
  session.attempt((client) => {
    const refusal = client.removeBlueprint(name);
    if (refusal === null && canUndo) {
      const undo = usesTouch.value ? "Undo" : keysOf(shortcuts.undo);
      announce({ tone: "good", title: `Removed ${name}`, lines: [`${undo} brings it back.`] });
    }
    return refusal;
  });
}

function Card({ session, stage, blueprint }: Props & { blueprint: Blueprint }): JSX.Element {
  const { name, count, price } = blueprint;
  const author = session.playerWith(blueprint.author);
  const hold = (): void => {
    closeDrawer();
    session.work("Pasting", (client) => client.holdBlueprint(name), count);
  };
  return (
    <div class="blueprint">
      <button type="button" aria-label={`Place ${name}`} data-tip={author && `By ${author.name}`} onClick={hold}>
        <Picture session={session} stage={stage} blueprint={blueprint} />
        <span>
          {name}
          <small>{[countOf(count, "object"), ...amountsIn(price)].join(" · ")}</small>
        </span>
      </button>
      <IconButton label={`Remove ${name}`} icon={<Trash />} caption="Remove" onClick={() => remove(session, name)} />
    </div>
  );
}
