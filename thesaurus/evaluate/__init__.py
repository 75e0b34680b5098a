"""Figures against gold data, and a report of them. Works on plain data and needs no database."""
