"""What each event must satisfy, given the entries before it."""
