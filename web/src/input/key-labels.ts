import { signal } from "@preact/signals";
import { recall, remember } from "../preferences.ts";

// A key is bound by its place on the keyboard, and named by what the player's layout has there.

const shortNames: Record<string, string> = {
  MouseLeft: "Click",
  MouseMiddle: "Middle click",
  MouseRight: "Right click",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  PageUp: "Page Up",
  PageDown: "Page Down",
};

const characters = signal(recall("key labels"));

export function labelOfKey(key: string): string {
  const character = characters.value[key];
  return shortNames[key] ?? (typeof character === "string" ? character : key.replace(/^Key/, ""));
}

function learn(key: string, character: string): void {
  // Upper case would turn ß into two letters.
  const label = character.toUpperCase().length === 1 ? character.toUpperCase() : character;
  if (/^\S$/u.test(character) && !/^(Digit|Numpad|$)/.test(key) && labelOfKey(key) !== label) {
    characters.value = { ...characters.value, [key]: label };
    remember("key labels", characters.value);
  }
}

/** Only Chromium tells the layout, and only to a secure page. Elsewhere each key is learnt when it is first pressed. */
export function learnKeyLabels(): void {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  const learnAll = (layout: Map<string, string>): void => {
    for (const [key, character] of layout) {
      learn(key, character);
    }
  };
  // A page in a frame may be refused.
  keyboard?.getLayoutMap().then(learnAll, () => {});
  window.addEventListener("keydown", ({ code, key, shiftKey, altKey, ctrlKey, metaKey }) => {
    if (!(shiftKey || altKey || ctrlKey || metaKey)) {
      learn(code, key);
    }
  });
}
