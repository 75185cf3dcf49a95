import { quoted } from "../../base/format.ts";
import { type Field, type Fields, textField } from "./link-format.ts";

/** The model that a link carries. Where the hub is, is the site's own setting, which no link can change. */
export interface HubChoice {
  /** Its repository, as in `Helsinki-NLP/opus-mt-en-de`. */
  hub?: string;
  /** The bytes to download, as the link's writer gives them. */
  size?: number;
  /** The revision that the link was made with: whole for a hub model, and its first characters for the site's. */
  revision?: string;
}

/** It has no scheme, port, query or part of dots alone, so it can only be a path on the hub. */
const REPOSITORY = /^(?:\w[\w.-]{0,95}\/)?\w[\w.-]{0,95}$/;

const hubField: Field<string | undefined> = {
  ...textField("hub"),
  read(text, complain) {
    if (REPOSITORY.test(text)) return text;
    complain(`This link names ${quoted(text)} as its model. A link can name only a hub model, as OWNER/NAME.`);
    return undefined;
  },
};

const sizeField: Field<number | undefined> = {
  key: "size",
  absent: undefined,
  read: (text, complain) => (/^[1-9]\d{0,12}$/.test(text) ? Number(text) : void complain()),
  write: (bytes) => bytes?.toString(),
};

export const HUB_FIELDS: Fields<HubChoice> = { hub: hubField, size: sizeField, revision: textField("rev") };

export const NO_HUB: HubChoice = { hub: undefined, size: undefined, revision: undefined };
