"""The database, its encryption and its job queue."""
