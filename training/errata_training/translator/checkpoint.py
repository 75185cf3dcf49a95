"""A checkpoint as transformers loads it, behind one face for all the families."""

import sys
from collections.abc import Collection
from pickle import UnpicklingError

import torch
from torch import nn
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer

from ..refusal import Refusal
from ..stack import Stack

T5_TARGETS = {"de": "German", "fr": "French", "ro": "Romanian"}


def require_language(name: str, known: Collection[str]) -> str:
    if name in known:
        return name
    likely = [other for other in known if other.lower().startswith(name.lower()[:2])] or list(known)
    raise Refusal(f'The model has no language "{name}". Its own names include: {", ".join(likely[:12])}.')


class Checkpoint(Stack):
    """`source` and `target` are the checkpoint's own names for the languages, such as `eng_Latn`."""

    def __init__(
        self,
        name: str,
        source: str,
        target: str,
        *,
        attention: str | None = "eager",
        revision: str | None = None,
    ) -> None:
        """Only eager attention returns its weights. With None, it is the library's fastest."""
        try:
            config = AutoConfig.from_pretrained(name, revision=revision)
            if not config.is_encoder_decoder:
                raise Refusal(
                    f'{name} is a "{config.model_type}" model, which does not translate. '
                    "Only a translation model can be fine-tuned."
                )
            self.model = AutoModelForSeq2SeqLM.from_pretrained(
                name,
                revision=revision,
                dtype=torch.float32,
                attn_implementation=attention,
            )
            self.tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
        except UnpicklingError:
            raise Refusal(
                f"PyTorch can load the weights of {name} only by running code that the file names. "
                "Add the model to Errata, and train the copy that `errata models copy ID FOLDER` writes."
            ) from None
        except (OSError, ValueError) as error:
            raise Refusal(f"Cannot load {name} as a translation model. {str(error).splitlines()[0]}") from None
        if self.model.config.model_type == "marian":
            # Older conversions store an untrained lm_head, which loading keeps although the config ties it.
            self.model.tie_weights()
        self.target = target
        self.encoder = self.model.eval().get_encoder()
        self.heads = self.model.config.num_attention_heads
        self.max_tokens: int = getattr(self.model.config, "max_position_embeddings", sys.maxsize)
        self.prefix = ""
        if self.model.config.model_type == "t5":
            require_language(source, ["en"])
            self.prefix = f"translate English to {T5_TARGETS[require_language(target, T5_TARGETS)]}: "
            self.layers = list(self.encoder.block)
            self.projections = [block.layer[0].SelfAttention.o for block in self.encoder.block]
            self.feed_forwards = [block.layer[-1].DenseReluDense for block in self.encoder.block]
            self.final_norm = self.encoder.final_layer_norm
        else:
            self.layers = list(self.encoder.layers)
            self.projections = [layer.self_attn.out_proj for layer in self.encoder.layers]
            self.feed_forwards = [layer.fc2 for layer in self.encoder.layers]
            self.final_norm = getattr(self.encoder, "layer_norm", nn.Identity())
        if hasattr(self.tokenizer, "src_lang"):
            tags = getattr(self.tokenizer, "lang_code_to_id", None) or self.tokenizer.get_added_vocab()
            self.tokenizer.src_lang = require_language(source, tags)
            self.tokenizer.tgt_lang = require_language(target, tags)
        if len(tags := getattr(self.tokenizer, "supported_language_codes", [])) > 1:
            self.prefix = f">>{require_language(target, [tag.strip('<>') for tag in tags])}<< "

    def ids(self, text: str) -> list[int]:
        return list(self.tokenizer(self.prefix + text).input_ids)

    def target_ids(self, text: str) -> list[int]:
        return list(self.tokenizer(text_target=text).input_ids)
