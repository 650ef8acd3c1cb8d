"""Seed in, page and rubric out."""
