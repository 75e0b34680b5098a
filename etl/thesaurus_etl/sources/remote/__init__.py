"""What the sources that are asked over HTTP share."""
