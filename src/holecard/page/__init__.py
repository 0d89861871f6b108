"""The table's page, and `TableApi`, which answers all that it asks. Nothing here knows a server."""
