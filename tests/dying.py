"""Runs a command that is killed, or meets a full disk, at its Nth write: dying.py kill|full N ARGUMENTS..."""

import errno
import os
import sys

from medsense.cli import app
from medsense.ingest.corpora import shards
from medsense.schema import parts, store

fate, writes_left = sys.argv[1], int(sys.argv[2])


def before(function):
    def counted(*arguments):
        global writes_left
        writes_left -= 1
        if writes_left < 0:
            if fate == "kill":
                os._exit(137)
            raise OSError(errno.ENOSPC, "No space left on device")
        return function(*arguments)

    return counted


shards.SHARD_CHARACTERS = 30
store._CHECKPOINT_SHARE = float("inf")
parts.PartWriter._part = before(parts.PartWriter._part)  # after a file is written, before anything lists it
store._replace = before(store._replace)
app(sys.argv[3:])
