import type { JSX } from "react";
import { languageName } from "../../lib/base/format.ts";
import { DEFAULT_NAME } from "../../lib/model/pack/catalog.ts";
import type { ModelChoice } from "../../lib/site/links/sentence-link.ts";
import { anotherModel, type Resolved } from "../../lib/site/stores/resolve.ts";
import { Select } from "../controls/Choices.tsx";
import { ModelMenu } from "../models/ModelMenu.tsx";

const asOptions = (values: readonly string[]): [string, string][] => values.map((value) => [value, value]);

/** A long list is easier to search by name. A short one keeps the model's order. */
function languageOptions(codes: readonly string[]): [string, string][] {
  const options = codes.map((code): [string, string] => [
    code,
    codes.length > 5 && languageName(code) !== code ? `${languageName(code)} (${code})` : languageName(code),
  ]);
  return codes.length > 5 ? options.sort((a, b) => a[1].localeCompare(b[1])) : options;
}

interface Props {
  resolved: Resolved;
  /** A checkpoint's folder that is dropped on the page opens "Add a model". */
  takesDrops?: boolean;
  onChange(change: Partial<ModelChoice>): void;
}

/** Offers only what there is a choice of. */
export function ModelPickers({ resolved, takesDrops, onChange }: Props): JSX.Element {
  const { entry, pack, setup, choice, precisions, probeNames, linked } = resolved;
  const translates = entry.kind === "translate";
  const menu = (
    <ModelMenu
      current={linked?.repository ?? choice.model!}
      isOffered={linked !== undefined}
      takesDrops={takesDrops}
      onPick={(model) => onChange(anotherModel(model))}
    />
  );
  if (linked) return <>{menu}</>;
  return (
    <>
      {menu}
      {precisions.length > 1 && (
        <Select
          label="Weights"
          value={pack.precision}
          options={precisions.map((precision) => [precision, precision])}
          onChange={(precision) => onChange({ precision, probes: choice.probes })}
        />
      )}
      {entry.sources.length > 1 && (
        <Select
          label={translates ? "From" : "Language"}
          value={setup.source}
          options={languageOptions(entry.sources)}
          onChange={(source) => onChange({ source })}
        />
      )}
      {translates && (
        <Select
          label={entry.sources.length > 1 ? "to" : `${languageName(setup.source)} to`}
          value={setup.target}
          options={languageOptions(entry.targets)}
          onChange={(target) => onChange({ target })}
        />
      )}
      {probeNames.length > 1 && (
        <Select
          label="Probes"
          value={choice.probes ?? DEFAULT_NAME}
          options={asOptions(probeNames)}
          onChange={(name) => onChange({ probes: name })}
        />
      )}
    </>
  );
}
