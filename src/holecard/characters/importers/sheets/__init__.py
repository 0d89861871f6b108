"""Parties that are kept in spreadsheets."""
