"""Reading wordnets, and joining them into one inventory."""
