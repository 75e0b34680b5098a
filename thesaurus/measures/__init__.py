"""Similarity measures: one module a family, over two engines, for sparse rows and dense rows."""
