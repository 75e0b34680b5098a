"""From scored pairs to a thesaurus: typed links, concepts, their hierarchy and their URIs."""
