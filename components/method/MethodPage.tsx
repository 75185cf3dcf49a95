import type { JSX, ReactNode } from "react";
import { NOTICE_MARGIN } from "../../lib/maths/probe.ts";
import { REPAIR_MARGIN } from "../../lib/sentence/measures/controls.ts";
import { nearTie } from "../../lib/sentence/readings.ts";
import { siteUrl } from "../../lib/site/fetch.ts";
import { Page } from "../shell/Page.tsx";
import { LiveExample, LiveFigure } from "./LiveExample.tsx";

function Prose({ children }: { children: ReactNode }): JSX.Element {
  return <div className="prose">{children}</div>;
}

function Formula({ children }: { children: ReactNode }): JSX.Element {
  return <p className="text-center italic">{children}</p>;
}

export function MethodPage(): JSX.Element {
  return (
    <Page path="method/">
      <Prose>
        <h1>How to watch an encoder correct a sentence</h1>
        <p>
          A translation model often translates a faulty sentence as if it had no fault. Issam, Semerci, Scholtes and
          Spanakis (2025) asked how. Their answer is that the encoder first detects the error, and then moves the wrong
          word toward the right one, and that certain attention heads do the moving. Errata measures each of those
          steps.
        </p>
        <p>
          It starts from a <span className="text-clean">clean</span> sentence and a{" "}
          <span className="text-noisy">noisy</span> one. The encoder holds a vector for each word, at the embedding and
          again after each layer: these are its <em>states</em>. Every figure below is computed in your browser from
          this pair, so change it as you read.
        </p>
      </Prose>
      <LiveExample />
      <Prose>
        <h2>Probes: noticing</h2>
        <p>
          For each state and type of error, we trained a linear classifier to tell wrong words from right ones. If it
          succeeds, the information is there to be read.
        </p>
        <p>
          A probe can cheat: “a” is wrong more often than “the” is, whatever stands around it, and the paper’s probes
          flag most correct uses of it. So our scores are <em>calibrated</em>: a word passes 0.5 for at most a tenth of
          its own correct uses, and beside each layer stands the share of errors that is found at that price. An error
          is <em>noticed</em> at the first layer where its score passes 0.5 and exceeds the clean word’s by{" "}
          {NOTICE_MARGIN}. The embedding has no context, so nothing is noticed there.
        </p>
      </Prose>
      <LiveFigure of="probe" />
      <Prose>
        <h2>Distance: repairing</h2>
        <p>
          The paper compares states by linear centred kernel alignment (CKA). For a single word this comes down to the
          correlation r between the wrong word’s vector and the right word’s:
        </p>
        <Formula>distance = 1 − CKA = 1 − r²</Formula>
        <p>
          All words share one large vector, which grows with depth, so by the paper’s measure any two of them converge.
          We take a word as the mean of its subwords, and <em>standardise</em> each dimension by its mean and spread in
          ordinary text. Switch on “As published” to see the difference.
        </p>
        <p>
          A shared context still draws words together a little. So the chart also follows <em>controls</em>, other words
          in the same place, and calls a fall a repair only if it passes theirs by {100 * REPAIR_MARGIN} points. Words
          of like meaning do that too, so it also asks for a sure error, or one that a probe notices and that closes
          half of the gap. The <a href={siteUrl("corpus/")}>corpus page</a> makes the same comparison over thousands of
          words.
        </p>
      </Prose>
      <LiveFigure of="distance" />
      <Prose>
        <h2>Heads: who does the work</h2>
        <p>
          Switch off one head, in its own layer only, and see where the wrong word comes out. How far it has moved is
          the head’s <em>influence</em>. How much further it now lies from the clean word is its <em>gain</em>. In each
          layer, the head with the most influence is the Influential Head, and the one with the most gain the Robustness
          Head. Heads within {nearTie({ published: false })} of the leader are marked as ties, since 8-bit weights
          cannot tell them apart.
        </p>
        <p>
          Almost any push takes a word away from its target, so almost every gain is positive. We add a measure that
          leaves only a real pull toward the clean word:
        </p>
        <Formula>excess gain = gain − (1 − distance) × influence</Formula>
        <p>
          A head may pull any word that way. Its <em>specific gain</em> is its gain less its mean gain for the controls.
        </p>
        <p>
          A click on a head <span className="text-masked">masks</span> it, which goes further: the head is off for the
          whole noisy sentence, and all later layers feel it.
        </p>
      </Prose>
      <LiveFigure of="heads" />
      <Prose>
        <h2>Attention: what they read</h2>
        <p>
          Each Robustness Head spreads its attention from the wrong word over the sentence. We group that by the clean
          sentence’s parts of speech, as a mean per word, so that a common tag has no advantage. Heads often park much
          of their attention on the word itself, the task prefix or the end of the sentence, and those have columns of
          their own.
        </p>
      </Prose>
      <LiveFigure of="attention" />
      <Prose>
        <h2>Translations: whether it matters</h2>
        <p>
          A repair inside the encoder matters only if the translation shows it. The sentence page translates with and
          without your mask, and MORPHEUS, among its errors, searches for the inflections that hurt the translation
          most.
        </p>
        <p>
          The words often stay the same, so we also measure the <em>damage</em>. The decoder is led along its own
          translation of the clean sentence, and at each step we compare what it expects after the two sentences:
        </p>
        <Formula>damage = Σ KL(clean ‖ noisy), in nats</Formula>
        <p>
          To <em>patch</em> a word is to give it its clean state at one layer, and run on. The share of the damage that
          this restores shows where the error has gone. To <em>knock out</em> a head is to mask it in both sentences,
          and the head <em>protects</em> the translation if the damage then rises. The{" "}
          <a href={siteUrl("corpus/")}>corpus page</a> ends with these measures over many sentences, and with a causal
          test of the heads of highest excess gain against random ones.
        </p>
        <h2 id="language-models">Language models: the same question</h2>
        <p>
          Probes, distances and heads need no translation, so they apply to a BERT too, and to a decoder-only model such
          as GPT-2. A BERT reads the whole sentence, as an encoder does. It writes nothing, so it has no damage to
          trace.
        </p>
        <p>
          A decoder-only model reads from left to right, and predicts each next word. A word’s <em>surprisal</em> says
          how little the model expected it, and the model <em>prefers</em> the sentence whose surprisals have the lower
          sum:
        </p>
        <Formula>surprisal = −ln p(word | the words before it), in nats</Formula>
        <p>
          Such a model cannot look ahead. “A apple” is wrong only from “apple” on, so a fall at “a” is not called a
          repair, and you can move the reading to a later word. Both sentences have that word: its distance starts near
          0, and shows how far the error spreads. The damage is summed over the model’s predictions from the error on.
        </p>
        <h2 id="divergences">Divergences: noise in the training data</h2>
        <p>
          Briakou and Carpuat (2021) study another kind of noise: training pairs that are translations except for a few
          words. The <a href={siteUrl("divergence/")}>divergence page</a> finds those words, and shows what such pairs
          do to a model that learns from them. Beside BLEU and METEOR, which hold a translation against a reference, it
          measures how the model behaves.
        </p>
        <p>
          <em>Degeneration</em> is the share of translations that repeat three words in a row which the reference does
          not repeat. <em>Reference confidence</em> is the mean probability that the model gives to the reference’s
          tokens, and <em>confidence</em> the same for the tokens that it chose itself. <em>Token accuracy</em> is the
          share of those that align with an equal token of the reference. <em>InfECE</em> is the mean gap between
          confidence and accuracy: it is 0 for a model that is right exactly as often as it is sure.
        </p>
        <h2>Credits</h2>
        <p className="mb-16! text-base">
          The method is that of Issam, Semerci, Scholtes and Spanakis,{" "}
          <cite>A Representation Level Analysis of NMT Model Robustness to Grammatical Errors</cite> (2025). The
          divergence page follows Briakou and Carpuat, <cite>Beyond Noise</cite> (2021). The default model is Google’s
          T5-small (Apache-2.0). Its probes were trained on the WMT news test sets, and its studies run on NTREX-128 (CC
          BY-SA 4.0) with TICO-19 (CC0) and PUD (CC BY-SA 3.0). The taggers were trained on Universal Dependencies
          treebanks (CC BY-SA), and errors are drawn by counts from the CoNLL-2014 shared task. Errata is under the MIT
          licence.
        </p>
      </Prose>
    </Page>
  );
}
