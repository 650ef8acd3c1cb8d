"""Audit bundles, and the verifier that needs nothing else."""
