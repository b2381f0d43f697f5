import {
  BookMarked,
  CircleQuestionMark,
  ClipboardPaste,
  Ellipsis,
  Focus,
  FolderOpen,
  Footprints,
  Globe,
  History,
  House,
  LandPlot,
  LayersArrowDown,
  ListTree,
  Redo2,
  SunMoon,
  Undo2,
  UserCheck,
  Users,
} from "lucide-preact";
import type { JSX } from "preact";
import type { Game } from "trowel";
import { keyFor } from "../input/bindings.ts";
import { shortcuts } from "../input/shortcuts.ts";
import { isCompact } from "../media.ts";
import type { Stage } from "../scene/stage.ts";
import type { Session } from "../session.ts";
import { lobbyAddress } from "../visits.ts";
import { type ButtonProps, IconButton, running } from "./controls/icon-button.tsx";
import { closeDrawer, Drawer, type DrawerName, openDrawer, toggleDrawer } from "./drawer.tsx";
import { openHelp } from "./help.tsx";

interface Props {
  session: Session;
  stage: Stage;
  game: Game;
}

interface Item extends ButtonProps {
  /** Whether it stays in the bar on a small screen. The others are under More. */
  isMain?: true;
  isHidden?: boolean;
}

function opening(name: DrawerName): { pressed: boolean; onClick(): void } {
  return { pressed: openDrawer.value === name, onClick: () => toggleDrawer(name) };
}

function editItems({ session, game }: Props): Item[] {
  const { undoCount, redoCount, unanswered, copiedCount } = session.state.value;
  const stepping = { isMain: true, repeats: true, isHidden: !game.allowsUndo } as const;
  return [
    { ...running(shortcuts.undo, session), ...stepping, icon: <Undo2 />, disabled: undoCount + unanswered === 0 },
    { ...running(shortcuts.redo, session), ...stepping, icon: <Redo2 />, disabled: redoCount === 0 },
    { ...running(shortcuts.paste, session), isMain: true, icon: <ClipboardPaste />, disabled: copiedCount === 0 },
  ];
}

function viewItems({ session, stage: { viewer }, game }: Props): Item[] {
  const { cut, pieceOptions } = session.state.value;
  const isOnFoot = viewer.isOnFoot.value;
  const canRespawn = isOnFoot && game.hasReach;
  return [
    {
      label: "Height cut",
      caption: "Cut",
      keys: keyFor(session, "height_cut"),
      icon: <LayersArrowDown />,
      pressed: cut !== null,
      onClick: () => session.attempt((client) => client.work("height_cut")),
    },
    {
      label: "Walk",
      isMain: true,
      keys: keyFor(session, "on_foot"),
      icon: <Footprints />,
      pressed: isOnFoot,
      onClick: () => viewer.setOnFoot(!isOnFoot),
    },
    {
      label: "Back to the start",
      caption: "Start",
      isHidden: !canRespawn,
      icon: <House />,
      onClick: () => session.act((client) => client.respawn()),
    },
    {
      label: "Bring into view",
      caption: "Focus",
      isHidden: canRespawn,
      keys: keyFor(session, "focus"),
      icon: <Focus />,
      onClick: () => viewer.focus(),
    },
    {
      label: "Show areas while building",
      caption: "Areas",
      isHidden: session.areas.value.length === 0,
      icon: <LandPlot />,
      pressed: pieceOptions.showAreas,
      onClick: () => session.act((client) => client.changePieceOptions({ showAreas: !pieceOptions.showAreas })),
    },
  ];
}

function panelItems({ session, game }: Props): Item[] {
  const { permissions } = session.holdings.value;
  return [
    { label: "Explorer", icon: <ListTree />, ...opening("explorer") },
    { label: "Blueprints", keys: keyFor(session, "blueprints"), icon: <BookMarked />, ...opening("blueprints") },
    { label: "Players", isMain: true, icon: <Users />, ...opening("players") },
    { label: "Guests", isHidden: session.ownAreas().length === 0, icon: <UserCheck />, ...opening("guests") },
    { label: "History", isHidden: !permissions.share || !game.keepsHistory, icon: <History />, ...opening("history") },
    { label: "Time of day", caption: "Time", isHidden: !permissions.manage, icon: <SunMoon />, ...opening("sky") },
    {
      label: "Import and export",
      caption: "Files",
      isHidden: !permissions.share,
      icon: <FolderOpen />,
      ...opening("files"),
    },
    {
      label: "Your worlds",
      caption: "Worlds",
      isHidden: lobbyAddress === null,
      icon: <Globe />,
      onClick: () => location.assign(lobbyAddress ?? "."),
    },
    {
      label: "Controls",
      caption: "Help",
      isMain: true,
      keys: "?",
      icon: <CircleQuestionMark />,
      onClick: () => openHelp(session),
    },
  ];
}

function groupsOf(props: Props): Item[][] {
  return [editItems, viewItems, panelItems].map((itemsOf) => itemsOf(props).filter(({ isHidden }) => !isHidden));
}

/** What is there whatever the tool. */
export function Menu(props: Props): JSX.Element {
  const more: Item = { label: "More", icon: <Ellipsis />, ...opening("more") };
  const all = groupsOf(props);
  const groups = isCompact.value ? [[...all.flat().filter(({ isMain }) => isMain), more]] : all;
  return (
    <nav class="panel row menu" aria-label="Menu">
      {groups.map((items) => (
        <div key={items[0]?.label} class="group">
          {items.map((item) => (
            <IconButton key={item.label} {...item} />
          ))}
        </div>
      ))}
    </nav>
  );
}

/** What a small screen's menu has no room for. */
export function MoreMenu(props: Props): JSX.Element {
  const rest = groupsOf(props)
    .flat()
    .filter(({ isMain }) => !isMain);
  const choose = ({ onClick }: Item): void => {
    closeDrawer();
    onClick();
  };
  return (
    <Drawer title="More">
      <div class="more-menu quiet">
        {rest.map((item) => (
          <button key={item.label} type="button" aria-pressed={item.pressed} onClick={() => choose(item)}>
            {item.icon} {item.label}
          </button>
        ))}
      </div>
    </Drawer>
  );
}
