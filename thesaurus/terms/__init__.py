"""Which terms the thesaurus has, and which others there is evidence for."""
