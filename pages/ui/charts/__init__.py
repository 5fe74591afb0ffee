"""Figures, tables and the player. Python computes every picture; `web/` only shows it."""
