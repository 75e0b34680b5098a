// The default fusion's measures, in an editor's words. Any other goes by its name.
// What the terms show on their face, such as a shared head word, needs no saying.

export const LIKENESSES = {
  "Smoothed": "Meaning, overall",
  "PPMI-SVD": "Words around them",
  "Counts-SVD": "Contexts you counted",
  "LSA-Tasa": "Topics",
  "PMI-Factiva": "Passages they share",
  "Web-NGD": "Search hits",
  "Emb-Term": "General usage",
  "Own-Vectors": "Your word vectors",
  "Emb-Gloss": "Definitions",
  "Emb-Sense": "Closest senses",
  "WN-Resnik": "WordNet category",
  "WN-Short.Path": "Place in WordNet",
};

export const CLUES = {
  "Link-Synonym": "A dictionary lists them as synonyms.",
  "Link-Equivalent": "A dictionary defines one as the other.",
  "Link-Hypernym": "A dictionary has one as a kind of the other.",
  "Link-Antonym": "A dictionary lists them as opposites.",
  "Link-Other": "A dictionary refers from one to the other.",
  "Link-Path": "They are close in WordNet's hierarchy.",
  "Pattern-Kind": "The documents give one as an example of the other.",
  "Pattern-Sibling": "The documents list them side by side.",
  "Pattern-Alias": "The documents give one as another name for the other.",
  "Other-Form": "One is a spelling or an acronym of the other.",
  "Same-Name": "Only one of them is a name.",
};

/** The score below which a clue's words would claim too much. */
export const SLIGHT = { "Link-Path": 0.3, "Same-Name": 0.5 };
