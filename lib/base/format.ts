/** State 0 is the embedding output. */
export function stateName(state: number): string {
  return state === 0 ? "emb" : String(state);
}

/** As in "first noticed at …". */
export function statePhrase(state: number): string {
  return state === 0 ? "the embedding" : `layer ${state}`;
}

/** With a sign, and none on a value that rounds to 0. */
export function signed(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

export function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`.replace("-", "−");
}

/** An estimate, to no more digits than it deserves. */
export function duration(seconds: number): string {
  if (seconds < 90) return `${seconds < 15 ? Math.max(1, Math.round(seconds)) : 5 * Math.round(seconds / 5)} s`;
  return `${Math.round(seconds / 60)} min`;
}

export function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(0);
}

/** As in "312 MB" or "2.5 GB", in the unit that suits `like`. */
export function byteSize(bytes: number, like = bytes): string {
  if (like >= 999.5e6) return `${(bytes / 1e9).toFixed(1)} GB`;
  return like >= 999.5e3 ? `${megabytes(bytes)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

/** As in "120 of 312 MB". */
export function bytesOutOf(done: number, total: number): string {
  return `${byteSize(done, total).split(" ")[0]} of ${byteSize(total)}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function shortened(text: string, length: number): string {
  const characters = [...text.slice(0, 2 * length + 2)];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

export function quoted(text: string): string {
  return `“${shortened(text, 30)}”`;
}

const languageNames = new Intl.DisplayNames("en", { type: "language" });

/** "de" is German. Codes such as deu_Latn and de_DE start with the language. */
export function languageName(code: string): string {
  const language = code.split("_")[0];
  return /^[a-z]{2,3}$/.test(language) ? languageNames.of(language)! : code;
}
