/** What Python splits on, and so sacreBLEU. JavaScript's `\s` differs in six characters. */
// eslint-disable-next-line no-control-regex
const SPACES = /[\p{White_Space}\x1c-\x1f]+/u;

export function splitAtSpaces(text: string): string[] {
  return text.split(SPACES).filter(Boolean);
}

/** How many n-grams a sequence of this length has. */
export function ngramCount(length: number, n: number): number {
  return Math.max(length - n + 1, 0);
}

/** For n from 1 to `orders`, the n-grams that the two share. Each one in the reference matches at most once. */
export function sharedNgrams(hypothesis: readonly string[], reference: readonly string[], orders: number): number[] {
  const shared: number[] = [];
  let [offered, wanted] = [hypothesis, reference];
  for (let n = 1; n <= orders; n++) {
    shared.push(sharedCount(offered, wanted));
    offered = lengthened(offered, hypothesis, n);
    wanted = lengthened(wanted, reference, n);
  }
  return shared;
}

/** From the n-grams of `units` to their (n + 1)-grams. No unit holds a space. */
function lengthened(ngrams: readonly string[], units: readonly string[], n: number): string[] {
  return ngrams.slice(0, -1).map((ngram, start) => `${ngram} ${units[start + n]}`);
}

function sharedCount(offered: readonly string[], wanted: readonly string[]): number {
  const unmatched = new Map<string, number>();
  for (const ngram of wanted) unmatched.set(ngram, (unmatched.get(ngram) ?? 0) + 1);
  let count = 0;
  for (const ngram of offered) {
    const left = unmatched.get(ngram);
    if (!left) continue;
    unmatched.set(ngram, left - 1);
    count++;
  }
  return count;
}
