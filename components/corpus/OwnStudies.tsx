import type { JSX } from "react";
import { counted } from "../../lib/base/format.ts";
import type { Kept } from "../../lib/site/client/kept-format.ts";
import { hideOwnStudies, showOwnStudies, useCorpus } from "../../lib/site/stores/corpus/corpus.ts";
import { useStudyRun } from "../../lib/site/stores/corpus/study-run.ts";
import { namedStudy, ownStudies, type OwnStudy, studyFileName } from "../../lib/site/stores/own-work.ts";
import { studyName } from "../../lib/study/figures/names.ts";
import { Icon } from "../controls/Icon.tsx";
import { saveFile } from "../figure/save.ts";
import { KeptList, type Row } from "../own/KeptList.tsx";

function rowOf(item: Kept<OwnStudy>): Row {
  const named = namedStudy(item);
  const { corpus, partial, sentences } = named;
  return {
    name: `${studyName(named)}${partial ? " (partial)" : ""}`,
    detail: partial
      ? `${sentences.toLocaleString("en")} of ${counted(corpus.sentences, "sentence")}`
      : counted(sentences, "sentence"),
    tools: (
      <button
        className="icon-button"
        aria-label={`Download the study of ${corpus.name}`}
        title="Download"
        onClick={() => saveFile(studyFileName(item.work.study), JSON.stringify(item.work.study), "application/json")}
      >
        <Icon name="download" />
      </button>
    ),
  };
}

export function OwnStudies(): JSX.Element {
  return (
    <KeptList
      title="Your studies"
      shelf={ownStudies}
      rowOf={rowOf}
      shown={useCorpus(({ view }) => view.own)}
      running={useStudyRun(({ running }) => running?.ids)}
      advice="Download it to keep it."
      onShow={(id) => showOwnStudies([id])}
      onHide={(id) => hideOwnStudies([id])}
    />
  );
}
