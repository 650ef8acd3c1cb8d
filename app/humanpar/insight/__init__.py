"""Where and how far subjects fall short. Nothing here changes a confidence."""
