"""A shot or a campaign is shared here: as a link, a frame, a card or a handout."""
