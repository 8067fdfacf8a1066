"""The shell takes events and keeps the session, its storage and its address. It draws nothing."""
