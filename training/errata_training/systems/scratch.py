"""An untrained Transformer and its vocabulary, written as a Marian checkpoint."""

import io
import json
from pathlib import Path

import sentencepiece
from transformers import MarianConfig, MarianMTModel

from ..refusal import Refusal
from .pool import Pool

VOCABULARY_PAIRS = 100_000
HEAD_WIDTH = 64


def learn_pieces(pool: Pool, size: int) -> bytes:
    """One BPE vocabulary for both languages, from pairs spread over the pool. The same pool gives the same one."""
    pairs = pool.read(range(0, len(pool), -(-len(pool) // VOCABULARY_PAIRS)))
    model = io.BytesIO()
    try:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(side.text for pair in pairs for side in (pair.source, pair.target)),
            model_writer=model,
            model_type="bpe",
            vocab_size=size,
            hard_vocab_limit=False,
            minloglevel=2,
        )
    except RuntimeError:
        raise Refusal(f"{size} pieces cannot spell the corpus. Raise --vocabulary.") from None
    return model.getvalue()


def write_untrained(folder: Path, pool: Pool, vocabulary: int, layers: int, width: int, target: str) -> None:
    """With 6 layers of width 512, it is the base model of Vaswani et al. (2017). Seed PyTorch first."""
    pieces_file = learn_pieces(pool, vocabulary)
    processor = sentencepiece.SentencePieceProcessor(model_proto=pieces_file)
    # SentencePiece's first three are its own special tokens.
    pieces = ["</s>", "<unk>", *map(processor.id_to_piece, range(3, processor.get_piece_size())), "<pad>"]
    for side in ("source", "target"):
        (folder / f"{side}.spm").write_bytes(pieces_file)
    (folder / "vocab.json").write_text(json.dumps({piece: index for index, piece in enumerate(pieces)}))
    settings = {"tokenizer_class": "MarianTokenizer", "source_lang": "en", "target_lang": target}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))

    stack = {"layers": layers, "ffn_dim": 4 * width, "attention_heads": width // HEAD_WIDTH}
    config = MarianConfig.from_dict(
        {
            **{f"{half}_{name}": value for half in ("encoder", "decoder") for name, value in stack.items()},
            **dict.fromkeys(("vocab_size", "decoder_vocab_size"), len(pieces)),
            **dict.fromkeys(("pad_token_id", "decoder_start_token_id"), len(pieces) - 1),
            **dict.fromkeys(("eos_token_id", "forced_eos_token_id"), 0),
            "d_model": width,
            "activation_function": "relu",
            "scale_embedding": True,
            "max_position_embeddings": 512,
            "init_std": (2 * width) ** -0.5,
        }
    )
    MarianMTModel(config).save_pretrained(folder)
