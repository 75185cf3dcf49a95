import type { TaskKind } from "../model/task.ts";

/** The Python of an exported script that depends on the kind of model. */
export interface KindProgram {
  /** The class of transformers that loads it. */
  auto: string;
  /** Defines `encoder`, `layer_list`, `projections`, `feed_forwards` and `read`. */
  parts: string;
  /** Defines `predictions`, which a trace needs. */
  predictions?: string;
}

const TRANSLATOR_PARTS = `
encoder = model.get_encoder()
is_t5 = model.config.model_type == "t5"
projections = [b.layer[0].SelfAttention.o for b in encoder.block] if is_t5 else [b.self_attn.out_proj for b in encoder.layers]
layer_list = list(encoder.block if is_t5 else encoder.layers)
feed_forwards = [layer.layer[-1].DenseReluDense if is_t5 else layer.fc2 for layer in layer_list]


def subwords(text):
    return tokenizer.tokenize(text if model.config.model_type == "bart" else text.rstrip(), split_special_tokens=True)


def size(pieces):
    return sum(len(piece.lstrip("\\u2581\\u0120")) for piece in pieces)


def read(text, word_ends):
    """The ids, and each word's positions in them. Some tokenizers give no offsets, so this counts characters."""
    pieces = subwords(text)
    edges = [size(pieces[:count]) for count in range(len(pieces) + 1)]
    ends = [size(subwords(text[:end])) for end in word_ends]
    words = [
        [len(PREFIX) + i for i, (a, b) in enumerate(pairwise(edges)) if a < end and (b > start or a == start)]
        for start, end in pairwise([0, *ends])
    ]
    for index in range(1, len(words)):  # one unknown token may stand for several words
        words[index] = words[index] or words[index - 1][-1:]
    return PREFIX + tokenizer.convert_tokens_to_ids(pieces) + NOISY_IDS[-1:], words


PREFIX = NOISY_IDS[: -len(subwords(NOISY)) - 1]  # the task prefix or language tag`;

const TRANSLATOR_PREDICTIONS = `

def predictions(state):
    """Steps by vocabulary: the log-probabilities along the clean sentence's translation, from a last state."""
    logits = model(encoder_outputs=(state,), decoder_input_ids=torch.tensor([DECODER_INPUTS])).logits
    return logits[0].double().log_softmax(-1)
`;

const READ_BY_OFFSETS = `

def read(text, word_ends):
    """The ids, and each word's positions in them. A token that is only a space belongs to the word after it."""
    tokens = tokenizer(text, add_special_tokens=False, split_special_tokens=True, return_offsets_mapping=True)
    starts = [end - len(text[before:end].lstrip()) for before, end in pairwise([0, *word_ends])]
    words = [[] for _ in word_ends]
    for position, (start, end) in enumerate(tokens.offset_mapping, len(PREFIX)):
        first = sum(word_end <= start for word_end in word_ends)
        for word in range(first, len(words)):
            if word == first or starts[word] < end:
                words[word].append(position)
    for index in range(len(words)):  # normalisation may drop a whole word
        words[index] = words[index] or (words[index - 1][-1:] if index else [len(PREFIX)])
    # With no token to close it, a sentence ends at its last word.
    kept = [token for token, (start, _) in zip(tokens.input_ids, tokens.offset_mapping) if END or start < word_ends[-1]]
    return PREFIX + kept + END, words`;

const CAUSAL_PARTS = `
NAMES = {"gpt2": ("h", "attn.c_proj"), "gpt_neox": ("layers", "attention.dense")}
layers_name, projection_name = NAMES.get(model.config.model_type, ("layers", "self_attn.o_proj"))
encoder = model.base_model
layer_list = list(encoder.get_submodule(layers_name))
projections = [layer.get_submodule(projection_name) for layer in layer_list]
feed_forwards = [layer.mlp for layer in layer_list]
PREFIX, END = NOISY_IDS[:1], []  # the text follows the beginning-of-text token
${READ_BY_OFFSETS}


def next_token(state):
    """Tokens by vocabulary: the log-probabilities of what follows each, from a last state."""
    return model.get_output_embeddings()(state[0]).double().log_softmax(-1)


def surprisal():
    """By word, in nats. Words that share a subword split its surprisal."""

    def by_word(own_ids, own_words, mask):
        log_p = next_token(run(own_ids, mask).last_hidden_state)
        owners = Counter(token for tokens in own_words for token in tokens)
        return [sum(-log_p[t - 1, own_ids[t]].item() / owners[t] for t in tokens) for tokens in own_words]

    return {"surprisal": dict(clean=by_word(clean_ids, clean_words, MASK if MASK_BOTH else []), noisy=by_word(ids, words, MASK))}`;

const CAUSAL_PREDICTIONS = `

def predictions(state):
    return next_token(state[:, -STEPS:])
`;

const MASKED_PARTS = `
encoder = model
layer_list = list(model.encoder.layer)
projections = [layer.attention.output.dense for layer in layer_list]
feed_forwards = [layer.output.dense for layer in layer_list]
PREFIX, END = [tokenizer.cls_token_id], [tokenizer.sep_token_id]
${READ_BY_OFFSETS}`;

export const KIND_PROGRAMS: Record<TaskKind, KindProgram> = {
  translate: { auto: "AutoModelForSeq2SeqLM", parts: TRANSLATOR_PARTS, predictions: TRANSLATOR_PREDICTIONS },
  causal: { auto: "AutoModelForCausalLM", parts: CAUSAL_PARTS, predictions: CAUSAL_PREDICTIONS },
  masked: { auto: "AutoModel", parts: MASKED_PARTS },
};
