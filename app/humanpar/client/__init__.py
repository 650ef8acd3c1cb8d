"""A typed client for a running service."""
