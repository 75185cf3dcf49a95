import { UserError } from "../../base/errors.ts";
import { quoted } from "../../base/format.ts";

export interface HubName {
  repository: string;
  /** A branch, tag or commit. If left out, main. */
  reference?: string;
}

const REPOSITORY = /^(\w[\w.-]{0,95}\/)?\w[\w.-]{0,95}$/;
/** No part starts with a dot, so none can lead up a path. */
const REFERENCE = /^\w[\w.-]*(\/\w[\w.-]*)*$/;
const HUB_HOST = /^(www\.)?(huggingface|hf)\.co$/i;
/** The pages of a repository whose next part is a revision. */
const AT_REVISION = ["tree", "blob", "resolve", "raw", "commit", "commits"];
const NOT_MODELS = ["datasets", "spaces", "collections", "papers", "docs"];

function fromAddress(address: URL): HubName {
  if (!HUB_HOST.test(address.host))
    throw new UserError(`Models come only from huggingface.co, and ${quoted(address.host)} is another host.`);
  const parts = address.pathname.split("/").filter(Boolean);
  if (NOT_MODELS.includes(parts[0])) throw new UserError(`That is one of the hub’s ${parts[0]}, and not a model.`);
  const length = parts.length > 2 && AT_REVISION.includes(parts[1]) ? 1 : 2;
  const reference = AT_REVISION.includes(parts[length]) ? parts[length + 1]?.replace(/%2f/gi, "/") : undefined;
  return { repository: parts.slice(0, length).join("/"), reference };
}

function split(text: string): HubName {
  const isAddress = text.includes("://") || HUB_HOST.test(text.split("/")[0]);
  const address = text.includes("://") ? text : `https://${text}`;
  if (isAddress && URL.canParse(address)) return fromAddress(new URL(address));
  const [repository, ...references] = text.replace(/\/$/, "").split("@");
  return { repository, reference: references.length > 0 ? references.join("@") : undefined };
}

/** Reads an id, `id@revision`, or an address on huggingface.co. It names a repository, and never a host. */
export function parseHubName(text: string): HubName {
  // A name is often copied from a program, with its quotation marks.
  const { repository, reference } = split(text.trim().replace(/^(["'`])(.*)\1$/, "$2"));
  if (!REPOSITORY.test(repository) || !REFERENCE.test(reference ?? "main")) {
    throw new UserError(
      `${quoted(text.trim())} is not the name of a model. Give one such as Helsinki-NLP/opus-mt-en-de, or its address on huggingface.co.`,
    );
  }
  return reference ? { repository, reference } : { repository };
}
