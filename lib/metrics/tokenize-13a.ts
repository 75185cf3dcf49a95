import { splitAtSpaces } from "./ngrams.ts";

/** In this order, so that "&amp;lt;" is unescaped twice and "&amp;quot;" once. */
const ENTITIES = { "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** All of ASCII's but the apostrophe, hyphen, full stop and comma. */
const SIGN = /[!"#$%&()*+/:;<=>?@[\\\]^_`{|}~]/g;

/** The tokens of WMT's mteval-v13a script, which BLEU is usually reported on. */
export function tokenize13a(text: string): string[] {
  const unwrapped = text.replaceAll("<skipped>", "").replace(/-\n(?!\s*$)/g, "");
  const unescaped = Object.entries(ENTITIES).reduce((line, [entity, sign]) => line.replaceAll(entity, sign), unwrapped);
  // A full stop or comma stays only between digits. Each pass consumes the neighbour, as the script's do.
  return splitAtSpaces(
    ` ${unescaped} `
      .replace(SIGN, " $& ")
      .replace(/(\D)([.,])/g, "$1 $2 ")
      .replace(/([.,])(\D)/g, " $1 $2")
      .replace(/(\d)-/g, "$1 - "),
  );
}
