"""Pairing and standings. Pure: plain values in, plain values out."""
