"""Assembles a base vocabulary, editors' decisions and a build's proposals into concepts."""
