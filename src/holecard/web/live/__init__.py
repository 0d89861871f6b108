"""Open pages, and keeping each of them up to date over its WebSocket."""
