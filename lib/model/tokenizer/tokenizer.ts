/** A subword and its UTF-16 span in the typed text, spaces left out: the span of a bare `▁` is empty. */
export interface Token {
  id: number;
  start: number;
  end: number;
  /** The vocabulary lacks these characters. */
  unknown: boolean;
}

export type Tokenizer = (text: string) => Token[];
