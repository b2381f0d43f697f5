// Numbers as people type them.

/** `1,000` is a thousand to some and one to others. */
const ambiguous = /(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)/;

function termIn(text: string): number {
  const [first = "", ...rest] = text.split(/(?=[*/])/);
  const plain = (digits: string): number => (digits === "" ? Number.NaN : Number(digits));
  return rest.reduce(
    (value, factor) => (factor[0] === "*" ? value * plain(factor.slice(1)) : value / plain(factor.slice(1))),
    plain(first),
  );
}

/** Takes `1.5`, `1,5` and sums such as `8*2-1/2`; NaN for anything else. */
export function numberIn(text: string): number {
  if (ambiguous.test(text) || /\d\s+\d/.test(text)) {
    return Number.NaN;
  }
  const tidy = text.replaceAll(",", ".").replaceAll("−", "-").replace(/[\s°]/g, "");
  return tidy.split(/(?<=[\d.])(?=[+-])/).reduce((sum, term) => sum + termIn(term), 0);
}
