"""The endpoint protocols: what each sends, and how its reply is read."""
