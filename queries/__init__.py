"""Tables -> answers."""
