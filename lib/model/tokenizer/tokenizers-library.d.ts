// What we use of @huggingface/tokenizers. Its own types leave out file extensions, which the package's build cannot follow.

export class Tokenizer {
  constructor(definition: object, settings: object);
  tokenize(text: string): string[];
}

export class BPE {
  constructor(settings: object);
  bpe(word: string): string[];
}

export class SplitPreTokenizer {
  constructor(settings: object);
  pattern: RegExp | null;
}
