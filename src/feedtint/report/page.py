"""The page around every report.

A report's template lies in its own package's `templates` folder:

    {% extends "page.html" %}
    {% block lead %}<p>{{ rows | count_of("row") }}</p>{% endblock %}
    {% block main %}<section><h2>Labels</h2>{{ chart }}</section>{% endblock %}
"""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from feedtint.formats.writer import one_line, storable
from feedtint.formats.writers.digest import POLICY, stylesheet
from feedtint.version import __version__


def render(package: str, template: str, /, *, title: str, **values: object) -> str:
    """Give a whole page. Every value is shown as text, except a chart."""
    return storable(templates(package).get_template(template).render(title=title, **values))


@cache
def templates(package: str = __package__) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(__package__)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_printable,
    )
    environment.globals.update(
        policy=POLICY, house=Markup(stylesheet("house")), release=__version__
    )
    environment.filters.update(number="{:,}".format, percent="{:.0%}".format, count_of=count_of)
    return environment


def count_of(count: int, name: str, plural: str = "") -> str:
    return f"{count:,} {name if count == 1 else plural or f'{name}s'}"


def _printable(value: object) -> object:
    if type(value) is not str or value.isprintable():
        return value
    # The dots keep the space at either end, which may part this piece of text from the next.
    return one_line(f".{value}.")[1:-1]
