"""Updates the published draft for a few changed documents, without computing everything again."""
