"""Creatures are added and edited here, for the fight or for an encounter."""
