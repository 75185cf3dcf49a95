import type { JSX } from "react";
import { DEFAULT_MODEL } from "../../lib/model/checkpoint/default-model.ts";
import { siteUrl } from "../../lib/site/fetch.ts";
import { LINK_VERSION } from "../../lib/site/links/link-format.ts";
import { writeSentenceLink } from "../../lib/site/links/sentence-link.ts";
import { alignWords } from "../../lib/text/align.ts";
import { splitWords, textsOf } from "../../lib/text/words.ts";
import { MarkedSentence } from "../shell/MarkedSentence.tsx";
import { Page } from "../shell/Page.tsx";
import { type Exhibit, EXHIBITS } from "./exhibits.ts";

function Card({ exhibit: { title, text, view, corpus } }: { exhibit: Exhibit }): JSX.Element {
  const [cleanWords, noisyWords] = [view.clean, view.noisy].map((sentence) => splitWords(sentence));
  const [{ kind, noisy, cleanText }] = alignWords(textsOf(cleanWords), textsOf(noisyWords)).differences;
  const word = noisyWords[noisy];
  return (
    <li className="flex flex-col gap-2 border-t border-rule pt-3 pb-9">
      <div className="flex items-baseline justify-between gap-4">
        <h2 className="text-sm font-semibold">{title}</h2>
        {view.model && <p className="shrink-0 rounded bg-panel px-2 py-0.5 text-xs">{view.model}</p>}
      </div>
      <p className="my-1 font-serif text-2xl leading-snug">
        <MarkedSentence
          text={view.noisy}
          word={kind === "missing" ? { text: "‸", start: word.start - 1, end: word.start - 1 } : word}
          correction={cleanText}
        />
      </p>
      <p className="grow font-serif text-[17px] leading-snug text-muted">{text}</p>
      <p className="mt-1 flex gap-5 text-sm text-clean underline underline-offset-2">
        <a
          href={siteUrl("") + writeSentenceLink(view.model ? view : { model: DEFAULT_MODEL, target: "de", ...view })}
          aria-label={`Open the analysis: ${title}`}
        >
          Open the analysis
        </a>
        {corpus && <a href={siteUrl(`corpus/#v=${LINK_VERSION}&${corpus}`)}>See it in a corpus</a>}
      </p>
    </li>
  );
}

export function GalleryPage(): JSX.Element {
  return (
    <Page path="gallery/">
      <div className="mx-auto w-full max-w-5xl">
        <h1 className="mt-12 font-serif text-4xl font-semibold tracking-tight">Analyses worth seeing</h1>
        <p className="mt-3 mb-9 max-w-2xl font-serif text-lg leading-relaxed">
          Each of these sentences shows a pattern of T5-small, translating English to German, or of the language model
          that it names. Open one, change a word, and see whether it holds.
        </p>
        <ul className="grid gap-x-12 md:grid-cols-2">
          {Object.entries(EXHIBITS).map(([name, exhibit]) => (
            <Card key={name} exhibit={exhibit} />
          ))}
        </ul>
      </div>
    </Page>
  );
}
