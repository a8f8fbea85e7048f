"""Search and the query service."""

from medsense.queries.api.base import Base


class Exploring(Base):
    pass
