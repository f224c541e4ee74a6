"""The HTTP API: keys, validation, routes and errors."""
