"""Tags and verb-argument tuples."""

from medsense.queries.api.base import Base


class Parsing(Base):
    pass
