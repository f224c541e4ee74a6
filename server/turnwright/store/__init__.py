"""Combats, their logs and their records for `back`, kept in SQL."""
