"""The routes, grouped by resource. A method named `list` hides the builtin in its class."""
