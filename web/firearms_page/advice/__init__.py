"""The page gives advice here: the plan, the options side by side, and the charts."""
