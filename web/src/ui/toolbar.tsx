import {
  ArrowRightToLine,
  Blocks,
  ChevronsUp,
  Eraser,
  Hammer,
  HandGrab,
  MousePointer2,
  Move3d,
  PaintRoller,
  Pipette,
  Rotate3d,
  Ruler,
  Scaling,
  Wrench,
} from "lucide-preact";
import type { JSX } from "preact";
import type { Control, Game, Tool } from "trowel";
import { hasHealth, hasUpgrades } from "../features.ts";
import { keyFor } from "../input/bindings.ts";
import type { Session } from "../session.ts";

const requirements = {
  parts: (game: Game): boolean => game.allowsParts,
  pieces: (game: Game): boolean => game.palette.length > 0,
  health: hasHealth,
  upgrades: hasUpgrades,
};

interface Choice {
  tool: Tool;
  control?: Control;
  label: string;
  tip: string;
  icon: JSX.Element;
  needs?: keyof typeof requirements;
}

/** More than these take two rows on an upright phone. */
const mostInNarrowRow = 7;

const sections: Choice[][] = [
  [
    { tool: "select", label: "Select", tip: "Select and drag", icon: <MousePointer2 /> },
    { tool: "translate", control: "move_handles", label: "Move", tip: "Move with handles", icon: <Move3d /> },
    { tool: "turn", control: "turn_handles", label: "Turn", tip: "Turn with handles", icon: <Rotate3d /> },
    {
      tool: "resize",
      control: "resize_handles",
      label: "Resize",
      tip: "Resize with handles",
      icon: <Scaling />,
      needs: "parts",
    },
    {
      tool: "extend",
      label: "Extend",
      tip: "Extend a face until it meets another",
      icon: <ArrowRightToLine />,
      needs: "parts",
    },
    { tool: "measure", label: "Measure", tip: "Measure between two points", icon: <Ruler /> },
  ],
  [
    {
      tool: "build",
      control: "build_parts",
      label: "Parts",
      tip: "Build with parts",
      icon: <Hammer />,
      needs: "parts",
    },
    { tool: "paint", control: "paint", label: "Paint", tip: "Paint parts", icon: <PaintRoller />, needs: "parts" },
    {
      tool: "pipette",
      control: "pipette",
      label: "Pipette",
      tip: "Build or paint like what you click",
      icon: <Pipette />,
    },
  ],
  [
    {
      tool: "place",
      control: "build_pieces",
      label: "Pieces",
      tip: "Build with pieces",
      icon: <Blocks />,
      needs: "pieces",
    },
    {
      tool: "move",
      control: "move_pieces",
      label: "Carry",
      tip: "Pick something up and put it down",
      icon: <HandGrab />,
      needs: "pieces",
    },
    {
      tool: "remove",
      control: "remove_pieces",
      label: "Remove",
      tip: "Remove what you click",
      icon: <Eraser />,
      needs: "pieces",
    },
    {
      tool: "repair",
      control: "repair_pieces",
      label: "Repair",
      tip: "Repair what you click",
      icon: <Wrench />,
      needs: "health",
    },
    {
      tool: "upgrade",
      control: "upgrade_pieces",
      label: "Upgrade",
      tip: "Upgrade what you click",
      icon: <ChevronsUp />,
      needs: "upgrades",
    },
  ],
];

function usefulSections(game: Game): Choice[][] {
  const isOfUse = ({ needs }: Choice): boolean => needs === undefined || requirements[needs](game);
  return sections.map((choices) => choices.filter(isOfUse)).filter((choices) => choices.length > 0);
}

/** In the order of the bar. */
export function toolsOf(game: Game): Tool[] {
  return usefulSections(game).flatMap((choices) => choices.map(({ tool }) => tool));
}

export function Toolbar({ session, game, tool }: { session: Session; game: Game; tool: Tool }): JSX.Element {
  const useful = usefulSections(game);
  const count = useful.flat().length;
  return (
    <nav
      class="panel row tools"
      aria-label="Tools"
      style={{ "--columns": count > mostInNarrowRow ? Math.ceil(count / 2) : count }}
    >
      {useful.map((choices) => (
        <div key={choices[0]?.tool} class="group">
          {choices.map((choice) => (
            <button
              key={choice.tool}
              type="button"
              aria-label={choice.label}
              aria-pressed={choice.tool === tool}
              data-tip={choice.tip}
              data-keys={choice.tool === "select" ? "Esc" : choice.control && keyFor(session, choice.control)}
              onClick={() => session.act((client) => client.setTool(choice.tool))}
            >
              {choice.icon}
              <span>{choice.label}</span>
            </button>
          ))}
        </div>
      ))}
    </nav>
  );
}
