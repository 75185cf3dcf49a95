/** The most tokens in a sentence, special ones included. Attention grows with the square of this. */
export const MAX_TOKENS = 256;

/** The same for a pair that an encoder reads as one sequence. */
export const MAX_PAIR_TOKENS = 2 * MAX_TOKENS;

/** Longer text cannot be under `MAX_TOKENS`, short of padding, and is refused before it is tokenized. */
export const MAX_CHARACTERS = 10_000;

/** The widest beam search. Attention over a translation's past grows with the square of this. */
export const MAX_BEAMS = 100;
