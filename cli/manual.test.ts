// Runs the manual's examples in bash. Each page has a scratch folder, in which its blocks run in order.
// What follows a block's opening fence says how it is tested:
//
//   sh              is run here
//   sh parsed       goes through the real parser, but is not run. It remakes shipped files, which needs WordNet,
//                   whole public corpora and many minutes
//   sh python       is run by training/tests/test_manual.py
//   text            is what the block before it prints, with … for lines that are left out
//   tree            is checked by lib/layout.test.ts
//   csv|json NAME   is written to that file, for a later block to read
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import pLimit from "p-limit";
import { afterAll, describe, expect, it } from "vitest";
import { errataHome, packagePath } from "../lib/node/home.ts";
import { scratchFolder } from "../testing/cli.ts";

const markdownIn = (folder: string) =>
  readdirSync(packagePath(folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));
const read = (page: string) => readFileSync(packagePath(page), "utf8");

const FENCE = /^ *(?:```|~~~)(.*)\n([^]*?)^ *(?:```|~~~)$/gm;
const blocksOf = (page: string) => [...read(page).matchAll(FENCE)].map(([, kind, code]) => ({ kind, code }));
const proseOf = (page: string) => read(page).replace(FENCE, "");

/** The test of the installed package runs the examples of library.md. */
const PAGES = ["README.md", ...markdownIn("docs")].filter((page) => !page.endsWith("library.md"));
const KINDS = /^(sh|sh parsed|sh python|text|tree|(csv|json) \S+)$/;
const COMMAND = /^\s*(\$ )?(errata|npx|npm|node|uv|python3?|pip) /m;

const SENTENCES = [
  ["She ate an apple in the garden.", "Sie aß einen Apfel im Garten.", "Elle a mangé une pomme dans le jardin."],
  ["The cat sat on the mat.", "Die Katze saß auf der Matte.", "Le chat était assis sur le tapis."],
  ["We live in a small house.", "Wir wohnen in einem kleinen Haus.", "Nous vivons dans une petite maison."],
  ["The train is at the station.", "Der Zug steht am Bahnhof.", "Le train est à la gare."],
];
const columns = (...sides: number[]) =>
  SENTENCES.map((row) => `${sides.map((side) => row[side]).join("\t")}\n`).join("");
const [ENGLISH, GERMAN, FRENCH] = [0, 1, 2];

const STAND_INS = {
  ntrex: columns(ENGLISH),
  "ntrex.en": columns(ENGLISH),
  "pud.en": columns(ENGLISH),
  "tico19.en": columns(ENGLISH),
  "news.en": columns(ENGLISH),
  "news.de": columns(GERMAN),
  "corpus.en": columns(ENGLISH),
  "corpus.fr": columns(FRENCH),
  "mined.en": columns(ENGLISH),
  "mined.fr": columns(FRENCH),
  "mined.tsv": columns(ENGLISH, FRENCH),
  "mine.txt": read("fixtures/corpora/everyday.txt").split("\n").slice(0, 20).join("\n"),
};

/** Keeps commander from running a command once it has parsed it. */
const PARSE_ONLY = `
import { createRequire } from "node:module";
const { Command } = createRequire(process.argv[1])("commander");
const { action } = Command.prototype;
Command.prototype.action = function () { return action.call(this, () => console.log("parsed")); };
`;

const PRELUDE = `
set -euo pipefail
npx() { "$@"; }
# These would build and test again from within the tests, so the script only has to exist.
npm() { [ "$1" != run ] || shift; grep -q '^    "'$1'":' "$ROOT/package.json"; }
errata() {
  local words=() home=$ERRATA_HOME
  # The public corpus would be downloaded, so the file of that name stands in.
  for word; do [ "$word" != ntrex ] || word=./ntrex; words+=("$word"); done
  case "$*" in
    # A tiny checkpoint stands in for the hub's, in a model folder of its own. Its probes would need WMT.
    add*) words+=(--no-probes); home=$PWD/other-home ;;
    *opus-mt*) home=$PWD/other-home ;;
    # The tests of the variants build their packs.
    export*) words+=(--no-variants) ;;
  esac
  ERRATA_HOME=$home node "$ROOT/dist/cli/main.js" "\${words[@]}"
}
`;
const PARSING = `
set -euo pipefail
errata() { [ "$(node --import ./parse-only.mjs "$ROOT/dist/cli/main.js" "$@")" = parsed ]; }
`;

const scratch = scratchFolder(afterAll);

/** Its model folder shares the default models with the other tests, but keeps its own probes and studies. */
function folderFor(page: string) {
  const folder = join(scratch, page);
  mkdirSync(join(folder, "home", "models"), { recursive: true });
  for (const shared of ["checkpoints", "models/packs", "models/files"]) {
    mkdirSync(join(errataHome(), shared), { recursive: true });
    symlinkSync(join(errataHome(), shared), join(folder, "home", shared));
  }
  for (const [name, text] of Object.entries(STAND_INS)) writeFileSync(join(folder, name), text);
  writeFileSync(join(folder, "parse-only.mjs"), PARSE_ONLY);
  cpSync(packagePath("fixtures/corpora"), join(folder, "fixtures/corpora"), { recursive: true });
  cpSync(packagePath("fixtures/models/tiny-marian"), join(folder, "Helsinki-NLP/opus-mt-en-de"), { recursive: true });
  return folder;
}

async function bash(script: string, cwd: string) {
  const env = { ...process.env, ROOT: packagePath(), ERRATA_HOME: join(cwd, "home") };
  return (await promisify(execFile)("bash", ["-c", script], { cwd, env })).stdout;
}

/** Another processor may round a decimal the other way. */
function isShownAs(printed: string, shown: string) {
  const [ours, theirs] = [shown, printed].map((line) => line.split(/(\d+\.\d+)/));
  const isNear = (decimal: string, other: string) =>
    Math.abs(Number(decimal) - Number(other)) < 1.5 * 10 ** -decimal.split(".")[1].length;
  return (
    ours.length === theirs.length && ours.every((part, at) => (at % 2 ? isNear(part, theirs[at]) : part === theirs[at]))
  );
}

function expectShown(printed: string, shown: string) {
  let rest = printed.split("\n");
  for (const line of shown.trimEnd().split("\n")) {
    if (line === "…") continue;
    const at = rest.findIndex((one) => isShownAs(one, line));
    expect(at, `“${line}” is not in\n${rest.join("\n")}`).not.toBe(-1);
    rest = rest.slice(at + 1);
  }
}

async function runExamples(page: string) {
  const folder = folderFor(page);
  let printed = "";
  const blocks = blocksOf(page);
  for (const [index, { kind, code }] of blocks.entries()) {
    // Output that a page shows is of the arithmetic that is the same on every processor.
    const match = blocks[index + 1]?.kind === "text" ? "export ERRATA_MATCH=wasm\n" : "";
    const [language, name] = kind.split(" ");
    if (kind === "sh") printed = await bash(PRELUDE + match + code, folder);
    if (kind === "sh parsed") await bash(PARSING + code, folder);
    if (kind === "text") expectShown(printed, code);
    if (language === "csv") writeFileSync(join(folder, name), code);
    // The manual spreads one line of a JSON Lines file over several, and such a file needs two.
    if (language === "json") writeFileSync(join(folder, name), `${JSON.stringify(JSON.parse(code))}\n`.repeat(2));
  }
}

describe.skipIf(process.platform === "win32")("the examples", () => {
  const twoAtOnce = pLimit(2);
  const withExamples = PAGES.filter((page) => blocksOf(page).some(({ kind }) => KINDS.test(kind)));
  // The slowest pages come last in the alphabet, and would leave a core idle at the end.
  withExamples.reverse();
  it.concurrent.each(withExamples)("of %s run", (page) => twoAtOnce(runExamples, page), 300_000);

  it("fail on a flag that does not exist, whether they are run or parsed", async () => {
    const folder = folderFor("mistakes");
    for (const prelude of [PRELUDE, PARSING]) {
      await expect(bash(`${prelude}errata merge a.json --no-such-flag; true`, folder)).rejects.toThrow(
        "unknown option",
      );
    }
  });
});

it("has no fenced command that no test runs", () => {
  const untested = PAGES.flatMap((page) =>
    blocksOf(page)
      // A block of no kind is a drawing, such as a tree of folders.
      .filter(({ kind, code }) => (kind === "" ? COMMAND.test(code) : !KINDS.test(kind)))
      .map((block) => ({ page, ...block })),
  );
  expect(untested).toEqual([]);
});

it("names only benchmarks that exist", () => {
  const named = PAGES.flatMap((page) => [...read(page).matchAll(/npm run bench --\s+([a-z-]+)/g)]);
  expect(named.map(([, name]) => name).filter((name) => !read("scripts/bench.js").includes(`"${name}"`))).toEqual([]);
});

it("links only to files and headings that exist", () => {
  // As GitHub makes them.
  const anchorsOf = (page: string) =>
    [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...markdownIn("."), ...markdownIn("docs")].flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?![a-z]+:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(packagePath(target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
