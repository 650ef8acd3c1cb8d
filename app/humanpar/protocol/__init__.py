"""The protocol's rules, with no database, web or clock."""
