import type { JSX } from "react";
import { pythonScript } from "../../lib/sentence/python-script.ts";
import { useSentence } from "../../lib/state/sentence.ts";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { saveFile } from "../figure/save.ts";

export function ExportMenu(): JSX.Element {
  const analysis = useSentence((state) => state.analysis);
  const checkpoint = useSentence(({ resolved }) => resolved?.entry.checkpoint);
  return (
    <Menu face="Export">
      {analysis ? (
        <>
          <MenuItem onClick={() => saveFile("errata-analysis.json", JSON.stringify(analysis), "application/json")}>
            The analysis as JSON
          </MenuItem>
          <MenuItem onClick={() => saveFile("errata_analysis.py", pythonScript(analysis, checkpoint), "text/x-python")}>
            A Python script that recomputes it
          </MenuItem>
        </>
      ) : (
        <p className="px-2.5 py-1.5">There is no analysis yet.</p>
      )}
    </Menu>
  );
}
