"""`enrich` on Ray Data, over the cores of this machine or of a cluster."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from feedtint.scale.running import enrich

__all__ = ["enrich"]


def __getattr__(name: str) -> Any:
    """The one-process command shares `rows`, and should not pay for loading the rest."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from feedtint.scale.running import enrich

    return enrich
