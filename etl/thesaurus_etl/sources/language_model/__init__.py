"""A language model, asked over HTTP or through files, in the formats of OpenAI."""
