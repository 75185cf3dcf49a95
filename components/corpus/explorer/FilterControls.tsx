import type { JSX } from "react";
import { formatHead, parseHead } from "../../../lib/model/mask.ts";
import { changeCorpusView, changeSelection, useSelection } from "../../../lib/site/stores/corpus/corpus.ts";
import { groupTitle } from "../../../lib/study/groups.ts";
import type { Answer, Counts } from "../../../lib/study/rows/explorer/explorer.ts";
import type { Certainty, SortKey } from "../../../lib/study/rows/explorer/selection.ts";
import type { ShownStudy } from "../../../lib/study/shown.ts";
import { Select } from "../../controls/Choices.tsx";
import { COLUMN_NAMES, sortedBy } from "./sorting.ts";

const byNumber = new Intl.Collator("en", { numeric: true }).compare;

interface FacetProps {
  label: string;
  counts: Counts;
  value: string | undefined;
  /** If left out, those that would leave a row, in order. */
  choices?: string[];
  nameOf?(choice: string): string;
  onChange(choice: string | undefined): void;
}

/** A filter's choices, each with the number of rows that it would leave. */
function Facet({ label, counts, value, choices, nameOf = String, onChange }: FacetProps): JSX.Element {
  const listed = new Set([...(choices ?? [...counts.keys()].sort(byNumber)), ...(value ? [value] : [])]);
  const named = (choice: string): string => `${nameOf(choice)} (${(counts.get(choice) ?? 0).toLocaleString("en")})`;
  return (
    <Select
      label={label}
      value={value ?? ""}
      options={[["", "any"], ...[...listed].map((choice) => [choice, named(choice)] as const)]}
      onChange={(choice) => onChange(choice || undefined)}
    />
  );
}

function Search(): JSX.Element {
  return (
    <input
      type="search"
      aria-label="Search the sentences"
      placeholder="Search the sentences"
      value={useSelection(({ search }) => search) ?? ""}
      onChange={({ target }) => changeSelection({ search: target.value || undefined }, "replace")}
      className="col-span-full h-7 rounded-md border border-rule bg-paper px-2 text-sm placeholder:text-muted hover:border-muted sm:w-56 touch:h-11"
    />
  );
}

function chooseType(group: string | undefined): void {
  if (group === undefined) return changeSelection({ allTypes: true });
  changeSelection({ allTypes: false }, null);
  changeCorpusView({ group });
}

export function FilterControls({ study, answer }: { study: ShownStudy; answer: Answer }): JSX.Element {
  const { counts, question, cloud } = answer;
  const [allTypes, replacement, certainty, subwords, head, sort] = [
    useSelection((view) => view.allTypes),
    useSelection((view) => view.replacement),
    useSelection((view) => view.certainty),
    useSelection((view) => view.subwords),
    useSelection((view) => view.head),
    useSelection((view) => view.sort),
  ];
  const sorts = Object.entries(COLUMN_NAMES).filter(([key]) => key !== "damage" || cloud.measure === "damage");
  return (
    <div
      role="group"
      aria-label="Filters"
      className="grid grid-cols-2 items-center gap-x-4 gap-y-2 max-sm:[&_label]:grid max-sm:[&_label]:grid-cols-1 max-sm:[&_label]:gap-0.5 sm:flex sm:flex-wrap sm:[&_select]:w-40 sm:[&>label:nth-of-type(n+3)_select]:w-28"
    >
      <Search />
      <Facet
        label="Type"
        counts={counts.type}
        value={allTypes ? undefined : question.group}
        choices={Object.keys(study.results)}
        nameOf={groupTitle}
        onChange={chooseType}
      />
      <Facet
        label="Replacement"
        counts={counts.replacement}
        value={replacement}
        choices={[...counts.replacement.keys()]}
        onChange={(name) => changeSelection({ replacement: name })}
      />
      <Facet
        label="Sure or possible"
        counts={counts.certainty}
        value={certainty}
        choices={["sure", "possible"] satisfies Certainty[]}
        onChange={(choice) => changeSelection({ certainty: choice as Certainty | undefined })}
      />
      <Facet
        label="Subwords"
        counts={counts.subwords}
        value={subwords?.toString()}
        onChange={(count) => changeSelection({ subwords: count ? Number(count) : undefined })}
      />
      <Facet
        label="Robustness Head"
        counts={counts.head}
        value={head && formatHead(head)}
        onChange={(name) => changeSelection({ head: parseHead(name ?? "") ?? undefined })}
      />
      <div className="contents md:hidden">
        <Select
          label="Sort by"
          value={sort.by}
          options={sorts as [SortKey, string][]}
          onChange={(key) => changeSelection({ sort: sortedBy(key, sort) })}
        />
      </div>
    </div>
  );
}
