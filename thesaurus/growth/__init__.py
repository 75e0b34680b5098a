"""What a kept vocabulary teaches about the terms and links that it lacks."""
