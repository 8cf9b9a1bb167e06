"""Benchmarks. Each makes its own throwaway database, and prints ratios within one run."""
