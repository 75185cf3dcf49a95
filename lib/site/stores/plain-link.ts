import { quoted } from "../../base/format.ts";
import { notifyOfLink } from "../client/notices.ts";
import { followAddress } from "../links/address.ts";
import { readLink, switchField } from "../links/link-format.ts";

function problemsOf(fragment: string): string[] {
  if (fragment.includes("=")) return readLink({ embed: switchField("embed") }, fragment).problems;
  const id = fragment.slice(1);
  return id && !document.getElementById(id) ? [`This page has no section ${quoted(id)}.`] : [];
}

/** For a page whose link holds no view: says what in it means nothing, until the function that it gives is called. */
export function followPlainLink(): () => void {
  return followAddress((fragment) => notifyOfLink(problemsOf(fragment)));
}
