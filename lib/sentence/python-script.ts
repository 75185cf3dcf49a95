import { DEFAULT_CHECKPOINT, DEFAULT_MODEL } from "../model/checkpoint/default-model.ts";
import { PAPER_MODELS } from "../model/checkpoint/paper-models.ts";
import { splitVariantId } from "../model/pack/variant.ts";
import * as english from "../text/english/ordinary-text.ts";
import * as french from "../text/french/ordinary-text.ts";
import { DEFAULT_LANGUAGE, knownLanguage, type Language } from "../text/languages.ts";
import { splitWords } from "../text/words.ts";
import type { Analysis, TaggedWord } from "./analysis.ts";

/** A Python string literal. JSON's escapes are Python's too; invisible characters are escaped so that they show. */
function literal(text: string): string {
  const escape = (character: string): string => `\\U${character.codePointAt(0)!.toString(16).padStart(8, "0")}`;
  return JSON.stringify(text).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escape);
}

/** Python counts code points, where JavaScript counts UTF-16 units. */
function wordEnds(text: string, words: readonly TaggedWord[]): string {
  return words.map(({ end }) => [...text.slice(0, end)].length).join(", ");
}

const ORDINARY_TEXTS: Record<Language, string> = { en: english.ORDINARY_TEXT, fr: french.ORDINARY_TEXT };

function ordinaryText(language: Language): string {
  const text = ORDINARY_TEXTS[language].trim();
  return splitWords(text, language)
    .map(({ text: word, end }) => word + (/\s/.test(text[end]) ? text[end] : "|"))
    .join("");
}

function usualCheckpoint(id: string): string {
  if (id === DEFAULT_MODEL) return DEFAULT_CHECKPOINT.repository;
  return PAPER_MODELS.find((model) => model.id === id)?.repository ?? id;
}

const PROGRAM = `
parser = argparse.ArgumentParser()
parser.add_argument("folder", nargs="?", default=CHECKPOINT)
if VARIANT:
    parser.add_argument("--variant", default=VARIANT_FOLDER, required=not VARIANT_FOLDER, help=f"the folder of {VARIANT}")
arguments = parser.parse_args()
name = arguments.folder
tokenizer = AutoTokenizer.from_pretrained(name, revision=REVISION)
tuned = VARIANT and Path(arguments.variant)
if tuned and (tuned / "run.json").exists():  # a training run
    tuned /= "best"
is_adapter = tuned and (tuned / "adapter_config.json").exists()
weights = tuned if tuned and not is_adapter else name
model = AutoModelForSeq2SeqLM.from_pretrained(weights, revision=REVISION, dtype=torch.float32, attn_implementation="eager")
if is_adapter:
    from peft import PeftModel

    model = PeftModel.from_pretrained(model, tuned).merge_and_unload()
encoder, heads = model.eval().get_encoder(), model.config.num_attention_heads
is_t5 = model.config.model_type == "t5"
projections = [b.layer[0].SelfAttention.o for b in encoder.block] if is_t5 else [b.self_attn.out_proj for b in encoder.layers]
torch.set_grad_enabled(False)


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


def run(ids, masks):
    """One pass for each mask, as a batch. A mask lists the heads whose output is zeroed."""
    keep = torch.ones(len(projections), len(masks), 1, heads, 1)
    for row, mask in enumerate(masks):
        for layer, head in mask:
            keep[layer - 1, row, 0, head - 1] = 0
    hooks = [
        projection.register_forward_pre_hook(lambda _, x, k=k: (x[0].unflatten(-1, (heads, -1)) * k).flatten(-2))
        for projection, k in zip(projections, keep)
    ]
    output = encoder(torch.tensor([ids] * len(masks)), output_hidden_states=True, output_attentions=True)
    for hook in hooks:
        hook.remove()
    return output


def distance(a, b):
    """1 - CKA for one word, which is 1 - r squared."""
    return 1 - torch.corrcoef(torch.stack([a, b]).double())[0, 1].item() ** 2


PREFIX = NOISY_IDS[: -len(subwords(NOISY)) - 1]  # the task prefix or language tag
(clean_ids, clean_words), (ids, words) = read(CLEAN, CLEAN_WORD_ENDS), read(NOISY, NOISY_WORD_ENDS)
if ids != NOISY_IDS:
    sys.exit(f"This tokenizer gives the ids {ids}, but Errata's gave {NOISY_IDS}.")
clean, noisy = run(clean_ids, [MASK if MASK_BOTH else []]), run(ids, [MASK])
layers, all_heads = range(1, len(projections) + 1), range(1, heads + 1)
without = {layer: run(ids, [[*MASK, (layer, head)] for head in all_heads]).hidden_states[layer] for layer in layers}
sharers = Counter(token for tokens in words for token in tokens)


def word_statistics(ordinary):
    """By state, the mean and the deviation of each dimension over the words of a text."""
    rows = []
    for line in ordinary.strip().splitlines():
        ends = [word.end() - line.count("|", 0, word.end()) for word in re.finditer(r"[^ |]+", line)]
        line_ids, line_words = read(line.replace("|", ""), ends)
        if len(line_ids) <= min(256, getattr(model.config, "max_position_embeddings", 256)):
            states = torch.cat(run(line_ids, [[]]).hidden_states).double()
            rows += [states[:, tokens].mean(1) for tokens in line_words]
    return torch.stack(rows).mean(0), torch.stack(rows).std(0, correction=0)


def measure(word, clean_word, represent):
    """represent(subwords, state) gives the vector that stands for a word."""
    right = [represent(states[0, clean_words[clean_word]], s) for s, states in enumerate(clean.hidden_states)]
    wrong = [represent(states[0, words[word]], s) for s, states in enumerate(noisy.hidden_states)]
    swept = {layer: [represent(row[words[word]], layer) for row in without[layer]] for layer in layers}
    influence = [[distance(row, wrong[layer]) for row in swept[layer]] for layer in layers]
    robustness = [[distance(row, right[layer]) for row in swept[layer]] for layer in layers]
    attention = []  # of each layer's Robustness Head, by word
    for layer, values in zip(layers, robustness):
        best = max((h for h in all_heads if (layer, h) not in MASK), key=lambda h: values[h - 1], default=None)
        row = best and noisy.attentions[layer - 1][0, best - 1, words[word]].mean(0).tolist()
        attention.append(row and [sum(row[t] / sharers[t] for t in tokens) for tokens in words])
    return dict(distance=list(map(distance, wrong, right)), influence=influence, robustness=robustness, attention=attention)


def report(ordinary):
    means, deviations = word_statistics(ordinary)
    errors = [
        dict(
            word=word,
            **measure(word, clean_word, lambda rows, _: rows[-1]),  # as published: the last subword
            standardised=measure(word, clean_word, lambda rows, state: (rows.mean(0) - means[state]) / deviations[state]),
        )
        for word, clean_word in ERRORS
    ]
    print(json.dumps({"errors": errors}))
`;

/** What is known of where a variant's weights come from. */
export interface VariantOrigin {
  /** Of the model that it was made from. If left out, the default model's own, or else the newest. */
  baseRevision?: string;
  /** Its adapter or checkpoint. If left out, the script asks for it. */
  folder?: string;
}

const VARIANT_USAGE = `
This is a fine-tuned variant. --variant FOLDER names its checkpoint, or its adapter, which needs "pip install peft".
The adapters that come with Errata are in public/adapters/.
`;

/**
 * A script that computes an analysis's distances, head grids and attention with transformers, at fp32: as published
 * and standardised.
 * `checkpoint` is a hub id or a folder; for a variant, its base's. If left out, it is guessed from the model's id.
 */
export function pythonScript(analysis: Analysis, checkpoint?: string, origin: VariantOrigin = {}): string {
  const { clean, noisy, model, mask, errors } = analysis;
  const base = splitVariantId(model.id).model;
  const isVariant = base !== model.id;
  const { baseRevision = base === DEFAULT_MODEL ? DEFAULT_CHECKPOINT.revision : "main", folder } = origin;
  return `"""Recomputes an Errata analysis with transformers, and prints it as JSON.

    pip install torch "transformers>=5" sentencepiece protobuf
    python this_file.py [FOLDER]    # a folder takes the place of CHECKPOINT

It runs at fp32, so its numbers differ slightly from those of an 8-bit pack.
${isVariant ? VARIANT_USAGE : ""}"""

import argparse
import json
import re
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

CHECKPOINT = ${literal(checkpoint ?? usualCheckpoint(base))}
REVISION = ${literal(isVariant ? baseRevision : model.revision)}
VARIANT = ${isVariant ? literal(model.id) : "None"}
VARIANT_FOLDER = ${folder ? literal(folder) : "None"}
CLEAN = ${literal(clean)}
NOISY = ${literal(noisy)}
CLEAN_WORD_ENDS = [${wordEnds(clean, analysis.cleanWords)}]
NOISY_WORD_ENDS = [${wordEnds(noisy, analysis.words)}]
NOISY_IDS = [${analysis.ids.join(", ")}]
ERRORS = [${errors.map(({ word, cleanWord }) => `(${word}, ${cleanWord})`).join(", ")}]  # noisy word and clean word, from 0
MASK = [${mask.map(({ layer, head }) => `(${layer}, ${head})`).join(", ")}]  # layer and head, from 1
MASK_BOTH = ${analysis.maskBoth ? "True" : "False"}
${PROGRAM}

# Errata's ordinary text. A bar ends a word that no space follows.
report("""
${ordinaryText(knownLanguage(model.source) ?? DEFAULT_LANGUAGE)}
""")
`;
}
