"""Trends over successive subjects, and the webhooks that tell of them."""
