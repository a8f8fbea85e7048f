"""The commands, by topic. They read options, call the library and print; cli.py assembles them.

Each imports the library itself, so that --help starts at once.
"""
