"""Linear models, fitted exactly. Start with the first three files.

matrix            transpose, product, determinant and inverse, as on paper
normal_equation   θ = (AᵀA)⁻¹ AᵀY, built from those
least_squares     the same answer by QR, which keeps its digits; and ridge
inference         R², standard errors, tests and intervals
terms, design     powers, logs, products and categories: which ones, and their columns
problem           X and y, checked and condensed once
factoring         the QR triangle, and which columns are linearly dependent
products          AᵀA, with or without weights
"""
