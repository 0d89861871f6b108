"""The server. It carries requests and frames between browsers and a `TableApi`."""
