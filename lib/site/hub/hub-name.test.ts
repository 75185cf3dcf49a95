import { expect, it } from "vitest";
import { parseHubName } from "./hub-name.ts";

it.each([
  [" gpt2 ", "gpt2", undefined],
  ["Helsinki-NLP/opus-mt-en-de", "Helsinki-NLP/opus-mt-en-de", undefined],
  ["EleutherAI/pythia-70m@step3000", "EleutherAI/pythia-70m", "step3000"],
  ['"a/b"', "a/b", undefined],
  ["a/b/", "a/b", undefined],
  ["a/b@refs/pr/2", "a/b", "refs/pr/2"],
  ["https://huggingface.co/a/b?library=transformers#use", "a/b", undefined],
  ["huggingface.co/a/b/tree/refs%2Fpr%2F2", "a/b", "refs/pr/2"],
  ["https://hf.co/gpt2/blob/v1.0/config.json", "gpt2", "v1.0"],
  ["https://huggingface.co/a/b/discussions/3", "a/b", undefined],
])("reads %s", (text, repository, reference) => {
  expect(parseHubName(text)).toEqual({ repository, reference });
});

it.each([
  ["https://example.org/a/b", "another host"],
  ["https://huggingface.co.example.org/a/b", "another host"],
  ["https://huggingface.co@example.org/a/b", "another host"],
  ["https://huggingface.co/datasets/a/b", "not a model"],
  ...["", "//example.org/a", "example.org/a/b", "a/../b", "a/b@../c", "a/b@", "a/b?x", "a b"].map((text) => [
    text,
    "not the name of a model",
  ]),
])("refuses %j", (text, message) => {
  expect(() => parseHubName(text)).toThrow(message);
});
