"""Tables -> decisions."""
