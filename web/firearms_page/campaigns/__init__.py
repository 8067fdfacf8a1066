"""Campaigns are kept here, with their encounters, house rules, backups and links."""
