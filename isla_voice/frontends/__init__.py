"""The places where a table is played."""
