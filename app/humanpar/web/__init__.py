"""The pages: thin, like the API, over the same services."""
