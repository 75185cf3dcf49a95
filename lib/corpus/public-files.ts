export interface PublicFile {
  /** Its place in a local folder of corpora. */
  path: string;
  /** The GitHub repository, commit and folder that hold it. */
  upstream: string;
  bytes: number;
  sha256: string;
}

const WMT = "Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/testsets";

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
];

export function publicFile(path: string): PublicFile {
  const pinned = PINNED.find(({ files }) => path in files);
  if (!pinned) throw new RangeError(`${path} has no pinned checksum.`);
  const [bytes, sha256] = pinned.files[path];
  return { path, upstream: pinned.upstream, bytes, sha256 };
}

export function upstreamUrl({ upstream, path }: PublicFile): string {
  return `https://raw.githubusercontent.com/${upstream}/${path.slice(path.lastIndexOf("/") + 1)}`;
}
