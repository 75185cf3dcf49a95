import { DEFAULT_CHECKPOINT, DEFAULT_MODEL } from "../model/checkpoint/default-model.ts";
import { PAPER_MODELS } from "../model/checkpoint/paper-models.ts";
import { maskedParts } from "../model/mask.ts";
import { splitVariantId } from "../model/pack/variant.ts";
import * as english from "../text/english/ordinary-text.ts";
import * as french from "../text/french/ordinary-text.ts";
import { DEFAULT_LANGUAGE, knownLanguage, type Language } from "../text/languages.ts";
import { splitWords } from "../text/words.ts";
import type { Analysis, TaggedWord } from "./analysis.ts";
import { KIND_PROGRAMS } from "./python-kinds.ts";
import { LOADING, PROGRAM, TRACE_PROGRAM } from "./python-programs.ts";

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

export interface ScriptOptions {
  /** Of the model that a variant was made from. If left out, the default model's own, or else the newest. */
  baseRevision?: string;
  /** A variant's adapter or checkpoint. If left out, the script asks for it. */
  folder?: string;
  /** A trace of the same pair. The script then also computes the damage and the maps. */
  trace?: { start: number; output: readonly number[]; ablation?: "mean" };
}

const VARIANT_USAGE = `
This is a fine-tuned variant. --variant FOLDER names its checkpoint, or its adapter, which needs "pip install peft".
The adapters that come with Errata are in public/adapters/.
`;

function traceConstants({ words, model }: Analysis, { start, output }: NonNullable<ScriptOptions["trace"]>): string {
  const steps =
    model.kind === "causal"
      ? `STEPS = ${output.length + 1}  # the last subword of the last error word, and every token after it`
      : `DECODER_INPUTS = [${[start, ...output.slice(0, -1)].join(", ")}]  # the start token, then the clean sentence's greedy translation`;
  return `CLEAN_OF = [${words.map(({ cleanWord }) => cleanWord ?? "None").join(", ")}]  # by noisy word
${steps}
`;
}

/**
 * A script that computes an analysis's distances, head grids and attention with transformers, at fp32: as published
 * and standardised. For a decoder-only model, it also computes each word's surprisal.
 * `checkpoint` is a hub id or a folder; for a variant, its base's. If left out, it is guessed from the model's id.
 */
export function pythonScript(analysis: Analysis, checkpoint?: string, options: ScriptOptions = {}): string {
  const { clean, noisy, model, mask, errors } = analysis;
  const base = splitVariantId(model.id).model;
  const isVariant = base !== model.id;
  const { baseRevision = base === DEFAULT_MODEL ? DEFAULT_CHECKPOINT.revision : "main", folder, trace } = options;
  // An analysis that an earlier release saved has no kind.
  const { auto, parts, predictions = "" } = KIND_PROGRAMS[model.kind ?? "translate"];
  const program = LOADING + parts + PROGRAM + (trace ? predictions + TRACE_PROGRAM : "");
  const printed = ["analysis()", ...(model.kind === "causal" ? ["surprisal()"] : []), ...(trace ? ["trace()"] : [])];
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
from contextlib import ExitStack
from functools import cache
from itertools import pairwise
from pathlib import Path

import torch
from transformers import ${auto} as Model, AutoTokenizer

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
MASK = [${maskedParts(mask, model)
    .map(({ layer, head }) => `(${layer}, ${JSON.stringify(head)})`)
    .join(", ")}]  # layer and head, from 1; "ff" is a feed-forward block
MASK_BOTH = ${analysis.maskBoth ? "True" : "False"}
MEAN_ABLATION = ${(analysis.ablation ?? trace?.ablation) ? "True" : "False"}
${trace ? traceConstants(analysis, trace) : ""}${program}

# Errata's ordinary text. A bar ends a word that no space follows.
ORDINARY = """
${ordinaryText(knownLanguage(model.source) ?? DEFAULT_LANGUAGE)}
"""
print(json.dumps(${printed.join(" | ")}))
`;
}
