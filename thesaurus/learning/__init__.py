"""Logistic models: how they are fitted, and the weights that ship."""
