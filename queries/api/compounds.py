"""Compound nominalisations."""

from medsense.queries.api.base import Base


class Compounds(Base):
    pass
