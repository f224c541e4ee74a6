"""Shapes of a round that several systems share."""
