"""Predicts which concepts are kinds or instances of which."""
