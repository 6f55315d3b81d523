"""Armor Lab."""
