// What the browser keeps for a player between visits. It may refuse to, and anything may have become of what it kept.

export function remember(name: string, value: object): void {
  try {
    localStorage.setItem(`trowel ${name}`, JSON.stringify(value));
  } catch {
    // The preference then lasts as long as the page.
  }
}

/** Empty if nothing usable was kept. */
export function recall(name: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(localStorage.getItem(`trowel ${name}`) ?? "{}") };
  } catch {
    return {};
  }
}
