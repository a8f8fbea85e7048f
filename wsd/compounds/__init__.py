"""Finding compound nouns and interpreting the nominalisations among them, after Grover, Lapata and Lascarides."""
