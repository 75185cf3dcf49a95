// The Python that every exported script holds. That of its kind of model goes between LOADING and PROGRAM.

export const LOADING = `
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
model = Model.from_pretrained(weights, revision=REVISION, dtype=torch.float32, attn_implementation="eager")
if is_adapter:
    from peft import PeftModel

    model = PeftModel.from_pretrained(model, tuned).merge_and_unload()
model.eval().config.use_cache = False
torch.set_grad_enabled(False)
`;

export const PROGRAM = `


heads = model.config.num_attention_heads
layers, all_heads = range(1, len(layer_list) + 1), range(1, heads + 1)


def hook(layer, head, change):
    """Has change(output) take the place of a part's output. A head is given the outputs of its whole layer."""
    if head == "ff":
        return feed_forwards[layer - 1].register_forward_hook(lambda _, __, output: change(output))

    def one_head(_, inputs):
        own, changed = (x.unflatten(-1, (heads, -1)) for x in (inputs[0].clone(), change(inputs[0])))
        own[..., head - 1, :] = changed[..., head - 1, :]
        return own.flatten(-2)

    return projections[layer - 1].register_forward_pre_hook(one_head)


def run(ids, mask=(), changes=(), copies=1):
    """One pass. changes lists (layer, head, change), and acts after the mask."""
    with ExitStack() as hooks:
        for layer, head in mask:
            stand_in = part_means()[layer, head == "ff"] if MEAN_ABLATION else 0
            hooks.enter_context(hook(layer, head, lambda x, stand_in=stand_in: 0 * x + stand_in))
        for change in changes:
            hooks.enter_context(hook(*change))
        return encoder(torch.tensor([ids] * copies), output_hidden_states=True, output_attentions=True)


def part_outputs(ids, mask=()):
    """By layer and by whether it is the feed-forward block: tokens by dimensions."""
    outputs = {}
    run(ids, mask, [(l, h, lambda x, key=(l, h == "ff"): outputs.setdefault(key, x[0])[None]) for l in layers for h in (1, "ff")])
    return outputs


def ordinary_sentences():
    for line in ORDINARY.strip().splitlines():
        ends = [word.end() - line.count("|", 0, word.end()) for word in re.finditer(r"[^ |]+", line)]
        line_ids, line_words = read(line.replace("|", ""), ends)
        if len(line_ids) <= min(256, getattr(model.config, "max_position_embeddings", 256)):
            yield line_ids, line_words


@cache
def part_means():
    outputs = [part_outputs(line_ids) for line_ids, _ in ordinary_sentences()]
    return {key: torch.cat([each[key] for each in outputs]).mean(0) for key in outputs[0]}


def distance(a, b):
    """1 - CKA for one word, which is 1 - r squared."""
    return 1 - torch.corrcoef(torch.stack([a, b]).double())[0, 1].item() ** 2


(clean_ids, clean_words), (ids, words) = read(CLEAN, CLEAN_WORD_ENDS), read(NOISY, NOISY_WORD_ENDS)
if ids != NOISY_IDS:
    sys.exit(f"This tokenizer gives the ids {ids}, but Errata's gave {NOISY_IDS}.")
sharers = Counter(token for tokens in words for token in tokens)


def word_statistics():
    """By state, the mean and the deviation of each dimension over the words of ordinary text."""
    rows = []
    for line_ids, line_words in ordinary_sentences():
        states = torch.cat(run(line_ids).hidden_states).double()
        rows += [states[:, tokens].mean(1) for tokens in line_words]
    return torch.stack(rows).mean(0), torch.stack(rows).std(0, correction=0)


def without_each_head(layer):
    """A layer's output, with a row of the batch for each head that is zeroed. A masked head stays as it is."""
    rows = torch.arange(1, heads + 1)[:, None, None]
    changes = [(layer, h, lambda x, h=h: x * (rows != h)) for h in all_heads if (layer, h) not in MASK]
    return run(ids, MASK, changes, copies=heads).hidden_states[layer]


def measure(passes, word, clean_word, represent):
    """represent(subwords, state) gives the vector that stands for a word."""
    clean, noisy, without = passes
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


def analysis():
    means, deviations = word_statistics()
    passes = run(clean_ids, MASK if MASK_BOTH else []), run(ids, MASK), {layer: without_each_head(layer) for layer in layers}
    errors = [
        dict(
            word=word,
            **measure(passes, word, clean_word, lambda rows, _: rows[-1]),  # as published: the last subword
            standardised=measure(passes, word, clean_word, lambda rows, state: (rows.mean(0) - means[state]) / deviations[state]),
        )
        for word, clean_word in ERRORS
    ]
    return {"errors": errors}
`;

export const TRACE_PROGRAM = `

def damage(log_p, state):
    return (log_p.exp() * (log_p - predictions(state))).sum().item()


def trace():
    """Each value is the damage that is left, in nats. Here a mask is of both sentences."""
    clean, noisy = run(clean_ids, MASK).hidden_states, run(ids, MASK).hidden_states
    log_p, clean_parts = predictions(clean[-1]), part_outputs(clean_ids, MASK)

    def patched_word(state, word):
        own, theirs = words[word], [] if CLEAN_OF[word] is None else clean_words[CLEAN_OF[word]]
        rows = torch.cat([noisy[state][:, : own[0]], clean[state][:, theirs], noisy[state][:, own[-1] + 1 :]], 1)
        if state < len(layer_list):  # only the length of the ids matters now
            with layer_list[state].register_forward_pre_hook(lambda _, inputs: (rows, *inputs[1:])):
                rows = run(ids[:1] * rows.shape[1], MASK).last_hidden_state
        return damage(log_p, rows)

    def patched_part(layer, head):
        def change(output):
            output, source = output.clone(), clean_parts[layer, head == "ff"]
            for own, clean_word in zip(words, CLEAN_OF):
                if clean_word is not None:
                    theirs = source[clean_words[clean_word]]
                    output[0, own] = theirs if len(theirs) == len(own) else theirs.mean(0)
            return output

        return damage(log_p, run(ids, MASK, [(layer, head, change)]).last_hidden_state)

    def knocked_out(layer, head):
        of_clean, of_noisy = (run(each, [*MASK, (layer, head)]).last_hidden_state for each in (clean_ids, ids))
        return damage(predictions(of_clean), of_noisy)

    return dict(
        damage=damage(log_p, noisy[-1]),
        patched=[[patched_word(state, word) for word in range(len(words))] for state in range(len(noisy))],
        knockedOut=[[knocked_out(layer, head) for head in all_heads] for layer in layers],
        knockedOutFeedForward=[knocked_out(layer, "ff") for layer in layers],
        patchedHeads=[[patched_part(layer, head) for head in all_heads] for layer in layers],
        patchedFeedForward=[patched_part(layer, "ff") for layer in layers],
    )
`;
