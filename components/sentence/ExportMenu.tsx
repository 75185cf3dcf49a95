import type { JSX } from "react";
import { useSentence } from "../../lib/state/sentence.ts";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { saveFile } from "../figure/save.ts";

export function ExportMenu(): JSX.Element {
  const analysis = useSentence((state) => state.analysis);
  return (
    <Menu face="Export">
      {analysis ? (
        <MenuItem onClick={() => saveFile("errata-analysis.json", JSON.stringify(analysis), "application/json")}>
          The analysis as JSON
        </MenuItem>
      ) : (
        <p className="px-2.5 py-1.5">There is no analysis yet.</p>
      )}
    </Menu>
  );
}
