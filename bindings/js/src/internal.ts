// What the bundled page shares with the package's pieces. It is no part of the API, and any release may change it.

export { askServer } from "./server/sign-in.ts";
export { amountsIn, countOf, cssColor, cssColorOfPlayer, spaced, textOfNumber } from "./ui/text.ts";
