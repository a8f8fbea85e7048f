"""Deep parsing."""

from medsense.queries.api.base import Base


class LogicalForms(Base):
    pass
