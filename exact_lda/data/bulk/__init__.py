"""The fast route for many rows: the same moments as the plain route, from BLAS products of small whole numbers.

It takes only the rows that it is sure of, and hands the rest to the plain route, which alone reports faults.
"""
