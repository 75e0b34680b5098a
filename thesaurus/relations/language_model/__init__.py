"""Has a language model judge what the local models found, and weighs what it says."""
