"""`enrich` on Ray Data, over the cores of this machine or of a cluster."""

from feedtint.scale.running import enrich

__all__ = ["enrich"]
