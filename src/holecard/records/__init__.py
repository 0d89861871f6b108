"""Records: one round or match as JSON or TOML. docs/designer/records.md describes the format."""
