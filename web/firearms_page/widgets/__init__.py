"""These controls and pieces of HTML serve every feature."""
