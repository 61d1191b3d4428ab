"""Loads a user's model from its file without running the rest of it, and works out how to train it."""
