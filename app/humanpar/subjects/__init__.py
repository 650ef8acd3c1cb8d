"""Sealed systems, their endpoints, and what has been sent to them."""
