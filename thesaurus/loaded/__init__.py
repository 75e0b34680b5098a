"""What was loaded, in the shapes that a build's stages read."""
