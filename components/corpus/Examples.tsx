import type { JSX } from "react";
import { analysisAddress } from "../../lib/site/links/row-link.ts";
import type { ShownStudy } from "../../lib/study/shown.ts";
import type { StudyExample } from "../../lib/study/study-file.ts";
import { knownLanguage } from "../../lib/text/languages.ts";
import { splitWords } from "../../lib/text/words.ts";
import { MarkedSentence } from "../shell/MarkedSentence.tsx";

function ExampleRow({ study, example }: { study: ShownStudy; example: StudyExample }): JSX.Element {
  const { line, noisy, word, cleanText, distance } = example;
  const noisyWords = splitWords(noisy, knownLanguage(study.model.source));
  const address = analysisAddress(study, { ...example, kind: "replaced" });
  return (
    <tr className="align-baseline">
      <td className="text-muted">{line}</td>
      <td className="font-serif text-[15px] [overflow-wrap:anywhere]">
        {/* A new tab, since the study may still be running in this one. */}
        <a href={address} target="_blank" className="hover:bg-panel">
          <MarkedSentence text={noisy} word={noisyWords[word]} correction={cleanText} />
        </a>
      </td>
      <td>{distance.at(-1)?.toFixed(2)}</td>
    </tr>
  );
}

/** A study may hold no sentences, and then there is nothing here. */
export function Examples({ study, group }: { study: ShownStudy; group: string }): JSX.Element | null {
  if (!Object.hasOwn(study.examples, group)) return null;
  const { best, worst } = study.examples[group];
  return (
    <div className="mb-8 grid gap-x-9 gap-y-6 md:grid-cols-2">
      {Object.entries({ "Nearest to the clean word": best, "Furthest from it": worst }).map(([title, examples]) => (
        <section key={title} aria-label={title} className="min-w-0 ruled">
          <h2 className="heading">{title}</h2>
          <table className="data-table">
            <thead>
              <tr>
                <th scope="col">Line</th>
                <th scope="col">Sentence; a click opens it</th>
                <th scope="col">Last distance</th>
              </tr>
            </thead>
            <tbody>
              {examples.map((example, index) => (
                <ExampleRow key={index} study={study} example={example} />
              ))}
            </tbody>
          </table>
        </section>
      ))}
    </div>
  );
}
