export interface PublicFile {
  /** Its place in a local folder of corpora. */
  path: string;
  /** The GitHub repository, commit and folder that hold it. */
  upstream: string;
  bytes: number;
  sha256: string;
}

const WMT = "Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets";
const CLAMS = "aaronmueller/clams/36b5c9a56ecc51d3eedb6c1a85b805085d631c71";

const PINNED: { upstream: string; files: Record<string, [bytes: number, sha256: string]> }[] = [
  {
    upstream: "MicrosoftTranslator/NTREX/8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128",
    files: {
      "ntrex/newstest2019-src.eng.txt": [251739, "389e8f5796c66db4f646dfad33e1ec622d74767af5ef112b42a1f2cd814df3cc"],
      "ntrex/newstest2019-ref.fra.txt": [314688, "1dd80d337f6a75c6ed579a95f09ca9b85d87d6e488d0a428c5f89cca99553136"],
      "ntrex/newstest2019-ref.deu.txt": [306436, "259d7406a07b63e6b5b9c4a22fb76b85e2578a3fa0a4e541a50f4f7348e5c1b2"],
    },
  },
  {
    upstream: `${WMT}/eng-fra`,
    files: {
      "wmt/newstest2009.eng": [345562, "3fc92718e7b994ca0a5dc57e63b68d5c80244a56e5bb1cec11d2e8dd10b3ff3c"],
      "wmt/newstest2010.eng": [328648, "1ebece77e333965cbc66fde735a6f17e026b4d6690f4f7fdaba839b7bdadac3b"],
      "wmt/newstest2011.eng": [396884, "d387569743c0fa9097df4d4e2c1dd9e6ba9ef3cee6e0f473da3204c887dcf8fd"],
      "wmt/newstest2012.eng": [381734, "f9e51f85c4948033fc7d77ef427f4d88908a8dd3f778970f62d0baafac3ff97e"],
      "wmt/newstest2013.eng": [332974, "ace268a1d9724ca76f6d8e5c720ffdc08f01bdce45630ed8b269dc7918e1c16e"],
      "tico19/tico19-test.eng": [319088, "d26d42b38d0c1c05f33834651eea4b884bf2da447f45c7ead8a6dbfea8ae30de"],
      "tico19/tico19-test.fra": [395503, "75c69f626f8ab1d14fb881ac2c5e87902da20658923b17c6151e81e439253a7a"],
      "wmt/newstest2009.fra": [390966, "0ca4995d1dff341488287e1f9d4230073a20bc6e43e268ebf5e7b476f526c07d"],
      "wmt/newstest2010.fra": [383398, "131ee7deb0ea517bdd6a85ca5f6f5ca3136c5f76daba426ef4dde3d60b9e66a9"],
      "wmt/newstest2011.fra": [456618, "9631ea545acf4b921add6baba856b03efae9f0de4c330a314091b3f925506c7f"],
      "wmt/newstest2012.fra": [440985, "29aa5aff172127f6adf5625cc2f8e44f579d524700e84f1ec0eb14f4f19719e4"],
      "wmt/newstest2013.fra": [393465, "909b63be5df3eb8c13e1d5967bf3f0adfdb9f6ed5e638c5bffff563ee2ff7f41"],
    },
  },
  {
    upstream: `${WMT}/eng-deu`,
    files: {
      "wmt/newstest2009.deu": [382616, "41f7d4a766a99f78646474dbd21af0dd0285a5dad5c48d1b627334c11a1771d9"],
      "wmt/newstest2010.deu": [383291, "4f4b02d3abe150ca47a745d138d90f688edb20dd2d2fedca16aa05fd1e2018b1"],
      "wmt/newstest2011.deu": [450571, "033bc05659f61c5e51170973267d21e23a9a968557b866f3842c92e416a60e1b"],
      "wmt/newstest2012.deu": [446765, "946b9587b79271b0f3ce9cc8c0e5b310e3021ef598e1ba5dc2a24fef8960de30"],
      "wmt/newstest2013.deu": [385433, "d7ea35ab91ff3709e03ad9cb6bf5b4f2cc775cd2d72efd5254c4aec5e69663ca"],
    },
  },
  {
    upstream: "UniversalDependencies/UD_English-PUD/f16eba4ae7f3d161870ed320676c5088b8fa476c",
    files: {
      "ud/en_pud-ud-test.conllu": [1386858, "c80584f2bc2b31d5bada78a1136f9feec7ac49e5e18898db02dea434b5b8f0aa"],
    },
  },
  {
    upstream: "UniversalDependencies/UD_French-PUD/c245786cfb3020d43bcfc96215ae531a1b07bcbc",
    files: {
      "ud/fr_pud-ud-test.conllu": [1820910, "793540702db111d2bfe04f846edddb23e7a2a432294fe17cb612dd795fb0301f"],
    },
  },
  {
    upstream: "UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb",
    files: {
      "ud/en_ewt-ud-train.conllu": [14203025, "3fb78e2b55482c8ee00caa653af436c88c9e5bc9a73ce26e4ae3ddc79d2b7e7b"],
      "ud/en_ewt-ud-dev.conllu": [1805545, "531a54ff90d6ab12201c5a50c3e78e6ddac4de69abc4bce5d275d3cd29efe2b6"],
      "ud/en_ewt-ud-test.conllu": [1804515, "e266e515a0a7547657ed3d90d9ba46487d6bd251f27ad4269d4e8a427c8555cd"],
    },
  },
  {
    upstream: "UniversalDependencies/UD_French-GSD/830e2782304af08b3cc1c9250475343e04274d81",
    files: {
      "ud/fr_gsd-ud-dev.conllu": [2316421, "3e7531b645e5bd6fe37bb619cdd8292e87f5937e64cd8627b4094324eb830e6b"],
      "ud/fr_gsd-ud-test.conllu": [652793, "5d1743c7a9ce2908943d4a430ed9a77755e2a8d7e32d42ee0f1d6a0b528f0be8"],
    },
  },
  {
    upstream: "Elbria/xling-SemDiv/4f4f3b1bd1f0aa84164708ccdf49fa11049565dc/REFreSD",
    files: {
      "refresd/REFreSD_rationale": [503977, "d0ee606a8e73f0a6c22b9ec4d7e02a827e48d8b8d65ea2585b6cd9e11fe6b1f0"],
    },
  },
  {
    upstream: "alexwarstadt/blimp/3e56b06fcabca9b30822fc66435fca6b1aa40bb1/data",
    files: {
      "blimp/anaphor_gender_agreement.jsonl": [
        436749,
        "fd7d6e47196fa1310a251d3aa88ae9a62bb64d3cec35fc02617229d5799767e1",
      ],
      "blimp/anaphor_number_agreement.jsonl": [
        450861,
        "05c16b8bfe4feb5b3552dc2c53d1742ce0c91d9a1c896684335bdddd4373cc9b",
      ],
      "blimp/determiner_noun_agreement_1.jsonl": [
        468642,
        "f48065fd760d0fd1a895012860d38bdf3c2ac115cd221e521684cc430c0f1855",
      ],
      "blimp/determiner_noun_agreement_2.jsonl": [
        488856,
        "8ae7eff7c7bd384ff5ef3113984834f4d78b34559203aa9d5cb14ea8394291a9",
      ],
      "blimp/determiner_noun_agreement_irregular_1.jsonl": [
        474932,
        "4f350e88db9e29e53ae96f1f0b5991c7809fd4fd403190907330b721e1e6e264",
      ],
      "blimp/determiner_noun_agreement_irregular_2.jsonl": [
        490854,
        "d688af0ccd0614d24a936e0929276784f37554f3ad3e247c3bade8dcaa9099df",
      ],
      "blimp/determiner_noun_agreement_with_adj_2.jsonl": [
        526806,
        "8d2828d7dfbfc3f7191024514060fedb033ea2e232304f63448c33051a85d2b3",
      ],
      "blimp/determiner_noun_agreement_with_adj_irregular_1.jsonl": [
        499664,
        "1f4c6e42a48f4220afec629679641479feac3883cd7fa346d9e9e129cd7e8f55",
      ],
      "blimp/determiner_noun_agreement_with_adj_irregular_2.jsonl": [
        528528,
        "aa3f297a7ce0c03b5fc00458834f89e54eb855973be098497f766a390b4bc669",
      ],
      "blimp/determiner_noun_agreement_with_adjective_1.jsonl": [
        504676,
        "2c3de4e7b7aea499fb7cf1b23b9c3b63662289880f991b9ffabe5ceb94cf7430",
      ],
      "blimp/distractor_agreement_relational_noun.jsonl": [
        525650,
        "37c1553f4c6594b162256edce0f6b40bad1898b311c8aaa69605b526b6494a34",
      ],
      "blimp/distractor_agreement_relative_clause.jsonl": [
        564770,
        "854728b6db8f23f12583f7332b654835351eaedb50783e6f2a3bf6c101b8c422",
      ],
      "blimp/irregular_past_participle_adjectives.jsonl": [
        444520,
        "5e490be0723989499391ac14d11b3bb6677f4b470514486b2db3fbfe76d56b3c",
      ],
      "blimp/irregular_past_participle_verbs.jsonl": [
        420119,
        "75a990117c1a403d3b479e0fbe170f6919c2408def738ffcea8c62b49b70a555",
      ],
      "blimp/irregular_plural_subject_verb_agreement_1.jsonl": [
        460705,
        "0066174143671bffa54232d89254d14221afab666273edfefdfb625fbb75e226",
      ],
      "blimp/irregular_plural_subject_verb_agreement_2.jsonl": [
        453376,
        "9b22db814e7b7251f4abafe8beb9616f2f46eaa58f7cdb701cbc737cc8f1a124",
      ],
      "blimp/regular_plural_subject_verb_agreement_1.jsonl": [
        451850,
        "1a18d94062c8e792c0a200a3b00dff0e051a92bb084c05e9b5e5c73bee32a620",
      ],
      "blimp/regular_plural_subject_verb_agreement_2.jsonl": [
        456477,
        "e5b4668811e63b00ac4c9569cb9553281a39c21df43256905ad78e59ae24942c",
      ],
    },
  },
  {
    upstream: `${CLAMS}/en_evalset`,
    files: {
      "clams/en_evalset/long_vp_coord.txt": [69919, "ec030b7a7b2b6f6b5825d3bf39eb44faa73848c57ae54d39d91ae7962ef8287f"],
      "clams/en_evalset/simple_agrmt.txt": [7179, "4a791512f6bda00573a722bf610aa5d6a8177a85f92694a6b802862e2e3e28b5"],
      "clams/en_evalset/vp_coord.txt": [62639, "44081727786601cdb63ccb183efb31c9c2b02263b6b64740596a04c0053bccb4"],
    },
  },
  {
    upstream: `${CLAMS}/fr_evalset`,
    files: {
      "clams/fr_evalset/long_vp_coord.txt": [
        100000,
        "542bf8ba354b1b4142463d098c7f2c50c90c6517bd755268d33b53da32276db6",
      ],
      "clams/fr_evalset/simple_agrmt.txt": [16216, "257bc529bd7c5f441e8ed7be4f4703698a898a50ba38bb40acee3849a0b9455e"],
      "clams/fr_evalset/vp_coord.txt": [83720, "539c1373d7add33d4524699f1c7ad14e2203a4ec6dd313b38cc2d04855ee09b3"],
    },
  },
  {
    upstream: "keisks/jfleg/ee06ff806a208aba815ac45313f4e750a48330a5/dev",
    files: {
      "jfleg/dev.ref0": [73216, "adea6287c6e2240b7777e63cd56f8e228e742bbfb42c5152bc0bd2bc91f4e53e"],
      "jfleg/dev.src": [72726, "4a0e8b86d18a1058460ff0a592dac1ba68986d135256efbd27e997ac43f295f8"],
    },
  },
  {
    upstream: "SimonHFL/CWEB/08d1da0ff2b78885b1f060b4fa11460a98eb9218/data/m2",
    files: {
      "cweb/CWEB-G.dev.m2": [860557, "76ca55795a76c32916d84bb13174d4701031d78fa1c88989bddf1d8aee8b6592"],
      "cweb/CWEB-G.test.m2": [878762, "0469935194e2220d0f9cc4f7d629aa2e5568585e8ba7d45ca2fb90018ff0314e"],
    },
  },
  {
    upstream: "spraakbanken/multiged-2023/ca393f19cc8a4af9c1101e6565992f81d5a9e7b8/english",
    files: {
      "multiged/en_realec_dev.tsv": [641324, "bfbba6a99efcf3135704ad5f7e397456168863c211941027b1bc8fed1507c586"],
    },
  },
];

export function publicFile(path: string): PublicFile {
  const pinned = PINNED.find(({ files }) => path in files);
  if (!pinned) throw new RangeError(`${path} has no pinned checksum.`);
  const [bytes, sha256] = pinned.files[path];
  return { path, upstream: pinned.upstream, bytes, sha256 };
}

/** Those in a folder, which is written with its slash. */
export function publicFilesIn(folder: string): PublicFile[] {
  return PINNED.flatMap(({ files }) => Object.keys(files).filter((path) => path.startsWith(folder))).map(publicFile);
}

export function upstreamUrl({ upstream, path }: PublicFile): string {
  return `https://raw.githubusercontent.com/${upstream}/${path.slice(path.lastIndexOf("/") + 1)}`;
}
