"""Replies for a terminal. All their words come from elsewhere, so all go through `layout`."""
