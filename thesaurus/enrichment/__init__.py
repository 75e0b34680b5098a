"""What a user's SKOS teaches about the terms and links that it lacks."""
