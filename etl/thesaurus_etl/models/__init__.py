"""Pretrained models: the sentence encoder and the parser."""
