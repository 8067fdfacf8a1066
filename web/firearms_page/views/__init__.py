"""Each module draws one part of the screen from the session, and changes nothing."""
