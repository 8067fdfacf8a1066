"""Text to paste elsewhere: a weapon card, a frame for a wiki, and chat commands."""
