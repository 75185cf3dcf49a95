import type { JSX } from "react";
import { messageOf } from "../../lib/base/errors.ts";
import type { Table } from "../../lib/figures/table-csv.ts";
import { notify } from "../../lib/site/client/notices.ts";
import { Icon } from "../controls/Icon.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { saveTable } from "./save.ts";

/** What a figure's export menu is to a figure. */
export function TableMenu({ id, title, table }: { id: string; title: string; table: Table }): JSX.Element {
  const save = (): void =>
    void saveTable(id, table).catch((error: unknown) => notify(`The export failed: ${messageOf(error)}`));
  return (
    <Menu label={`Export: ${title}`} className="icon-button -my-1" face={<Icon name="download" />}>
      <MenuItem onClick={save}>Download CSV</MenuItem>
    </Menu>
  );
}
