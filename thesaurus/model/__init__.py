"""The things that a thesaurus is made of. Nothing here reads or writes."""
