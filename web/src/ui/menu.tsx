import {
  BookMarked,
  CircleQuestionMark,
  ClipboardPaste,
  Focus,
  FolderOpen,
  Footprints,
  House,
  LandPlot,
  LayersArrowDown,
  Redo2,
  Undo2,
  UserCheck,
  Users,
} from "lucide-preact";
import type { JSX } from "preact";
import type { Game } from "trowel";
import { keyFor } from "../input/bindings.ts";
import { shortcuts } from "../input/shortcuts.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { IconButton, ShortcutButton } from "./controls/icon-button.tsx";
import { type DrawerName, openDrawer, toggleDrawer } from "./drawer.tsx";
import { ownAreas } from "./guests.tsx";
import { openHelp } from "./help.tsx";

interface Props {
  session: Session;
  stage: Stage;
  game: Game;
}

function opening(name: DrawerName): { pressed: boolean; onClick(): void } {
  return { pressed: openDrawer.value === name, onClick: () => toggleDrawer(name) };
}

/** What is there whatever the tool. */
export function Menu({ session, stage, game }: Props): JSX.Element {
  const { undoCount, redoCount, unanswered, copiedCount, cut, pieceOptions } = session.state.value;
  const toggleAreas = (): void =>
    session.act((client) => client.changePieceOptions({ showAreas: !pieceOptions.showAreas }));
  const toggleCut = (): void => session.attempt((client) => client.work("height_cut"));
  return (
    <nav class="panel row menu" aria-label="Menu">
      <div class="group">
        {game.allowsUndo && (
          <>
            <ShortcutButton
              session={session}
              shortcut={shortcuts.undo}
              icon={<Undo2 />}
              disabled={undoCount + unanswered === 0}
            />
            <ShortcutButton session={session} shortcut={shortcuts.redo} icon={<Redo2 />} disabled={redoCount === 0} />
          </>
        )}
        <ShortcutButton
          session={session}
          shortcut={shortcuts.paste}
          icon={<ClipboardPaste />}
          disabled={copiedCount === 0}
        />
      </div>
      <div class="group">
        <IconButton
          label="Height cut"
          keys={keyFor(session, "height_cut")}
          icon={<LayersArrowDown />}
          pressed={cut !== null}
          onClick={toggleCut}
        />
        <CameraButtons session={session} stage={stage} game={game} />
        {session.areas.value.length > 0 && (
          <IconButton
            label="Show areas while building"
            icon={<LandPlot />}
            pressed={pieceOptions.showAreas}
            onClick={toggleAreas}
          />
        )}
      </div>
      <div class="group">
        <IconButton
          label="Blueprints"
          keys={keyFor(session, "blueprints")}
          icon={<BookMarked />}
          {...opening("blueprints")}
        />
        <IconButton label="Players" icon={<Users />} {...opening("players")} />
        {ownAreas(session).length > 0 && <IconButton label="Guests" icon={<UserCheck />} {...opening("guests")} />}
        {session.playerWith()?.role !== "visitor" && (
          <IconButton label="Import and export" icon={<FolderOpen />} {...opening("files")} />
        )}
        <IconButton label="Controls" keys="?" icon={<CircleQuestionMark />} onClick={() => openHelp(session)} />
      </div>
    </nav>
  );
}

function CameraButtons({ session, stage: { viewer }, game }: Props): JSX.Element {
  const isOnFoot = viewer.isOnFoot.value;
  const respawn = (): void => session.act((client) => client.respawn());
  return (
    <>
      <IconButton
        label="Walk"
        keys={keyFor(session, "on_foot")}
        icon={<Footprints />}
        pressed={isOnFoot}
        onClick={() => viewer.setOnFoot(!isOnFoot)}
      />
      {isOnFoot && game.hasReach ? (
        <IconButton label="Back to the start" icon={<House />} onClick={respawn} />
      ) : (
        <IconButton
          label="Bring into view"
          keys={keyFor(session, "focus")}
          icon={<Focus />}
          onClick={() => viewer.focus()}
        />
      )}
    </>
  );
}
