import type { JSX, TargetedKeyboardEvent } from "preact";
import type { Game } from "trowel";
import {
  categoriesOf,
  chooseSection,
  isLargePalette,
  listedPieces,
  type Section,
  search,
  section,
} from "../palette-filter.ts";

interface Props {
  game: Game;
  onChoose(piece: string): void;
}

/** Enter takes the first piece that is found. */
function SearchBox({ game, onChoose }: Props): JSX.Element {
  const finish = (event: TargetedKeyboardEvent<HTMLInputElement>): void => {
    const [first] = listedPieces(game);
    if (event.key === "Enter" && first !== undefined) {
      onChoose(first.name);
    } else if (event.key === "Escape") {
      search.value = "";
    } else {
      return;
    }
    event.currentTarget.blur();
  };
  return (
    <input
      type="text"
      aria-label="Search the pieces"
      placeholder="Search"
      enterKeyHint="search"
      value={search.value}
      onInput={(event) => {
        search.value = event.currentTarget.value;
      }}
      onKeyDown={finish}
    />
  );
}

/** The search box and the categories. A small palette with no categories needs neither. */
export function PaletteSections(props: Props): JSX.Element | null {
  const { game } = props;
  const categories = categoriesOf(game);
  const isLarge = isLargePalette(game);
  if (!isLarge && categories.length === 0) {
    return null;
  }
  const tab = (label: string, target: Section): JSX.Element => (
    <button
      key={JSON.stringify(target)}
      type="button"
      aria-pressed={search.value.trim() === "" && JSON.stringify(section.value) === JSON.stringify(target)}
      onClick={() => chooseSection(game, target)}
    >
      {label}
    </button>
  );
  return (
    <div class="palette-sections">
      {isLarge && <SearchBox {...props} />}
      <fieldset
        class="variants quiet"
        aria-label="Categories"
        onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}
      >
        {tab("All", "all")}
        {isLarge && tab("Recent", "recent")}
        {categories.map((category) => tab(category, { category }))}
      </fieldset>
    </div>
  );
}
