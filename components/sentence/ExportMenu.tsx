import type { JSX } from "react";
import { messageOf } from "../../lib/base/errors.ts";
import { splitVariantId } from "../../lib/model/pack/variant.ts";
import type { Analysis } from "../../lib/sentence/analysis.ts";
import { variantTitle } from "../../lib/sentence/figures/variants.ts";
import { useCatalog } from "../../lib/site/client/catalog.ts";
import { notify } from "../../lib/site/client/notices.ts";
import { useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { useTracing } from "../../lib/site/stores/sentence/tracing.ts";
import type { PartialTrace } from "../../lib/tracing/trace.ts";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { saveFile } from "../figure/save.ts";

async function saveScript(analysis: Analysis, trace?: PartialTrace): Promise<void> {
  const { pythonScript } = await import("../../lib/sentence/python-script.ts");
  const { id } = analysis.model;
  const [own, base] = [id, splitVariantId(id).model].map((wanted) =>
    useCatalog.getState().catalog?.models.find((entry) => entry.id === wanted),
  );
  const script = pythonScript(analysis, own?.checkpoint, { baseRevision: base?.revision, trace });
  saveFile("errata_analysis.py", script, "text/x-python");
}

function Items({ analysis, trace, named }: { analysis: Analysis; trace?: PartialTrace; named: boolean }): JSX.Element {
  const prefix = named && <span className="text-muted">{variantTitle(analysis.model.id)}: </span>;
  return (
    <>
      <MenuItem onClick={() => saveFile("errata-analysis.json", JSON.stringify(analysis), "application/json")}>
        {prefix}The analysis as JSON
      </MenuItem>
      {trace && (
        <MenuItem onClick={() => saveFile("errata-trace.json", JSON.stringify(trace), "application/json")}>
          {prefix}The trace as JSON
        </MenuItem>
      )}
      <MenuItem
        onClick={() =>
          void saveScript(analysis, trace).catch((error: unknown) => notify(`The export failed: ${messageOf(error)}`))
        }
      >
        {prefix}A Python script that recomputes {trace ? "both" : "it"}
      </MenuItem>
    </>
  );
}

function Exports(): JSX.Element {
  const { analysis, compared, busy } = useSentence();
  const trace = useTracing((state) => (state.measured ? state.trace! : undefined));
  if (!analysis) return <p className="px-2.5 py-1.5">There is no analysis yet.</p>;
  if (busy) return <p className="px-2.5 py-1.5">The analysis is still running.</p>;
  return (
    <>
      <Items analysis={analysis} trace={trace} named={compared !== null} />
      {compared && <Items analysis={compared} named />}
    </>
  );
}

export function ExportMenu(): JSX.Element {
  return (
    <Menu face="Export">
      <Exports />
    </Menu>
  );
}
