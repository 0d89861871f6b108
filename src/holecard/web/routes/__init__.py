"""The routes that are the server's own. A table's are in `table/commands/` and `page/queries/`."""
