"""Loads a model from the hub or a folder, through a cache of int8 CTranslate2 conversions."""

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from feedtint.errors import FeedtintError, needs_extra

FORMAT = 1
"""Of the cache. Raise it when the same source would be converted to something else."""
CACHE_VARIABLE = "FEEDTINT_CACHE"
HUB_TIMEOUT = 5
CONVERTED = "model.bin"
WEIGHTS = (CONVERTED, "model.safetensors", "pytorch_model.bin")
"""The forms that weights come in, the best first. Only one is downloaded."""
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)

Source = str | os.PathLike[str]


class ModelUnavailable(FeedtintError):
    """The hub is out of reach or refuses the model, or the `generate` extra is not installed."""


class Change(NamedTuple):
    """An edit of the weights before they are converted, such as merging an adapter."""

    key: str
    """Must differ whenever the edit does, as a hash of the adapter's file would."""
    apply: Callable[[Any], object]
    """Edits the transformers model in place."""


class Model(NamedTuple):
    runtime: Any
    """A `ctranslate2.Translator`, which threads can share."""
    folder: Path
    """Holds the tokenizer's files."""


def load(
    source: Source,
    files: Sequence[str],
    *,
    change: Change | None = None,
    threads: int | None = None,
) -> Model:
    """`source` is a hub name or a folder, and `files` are those that the tokenizer will need.

    A source in CTranslate2's form is used as it is, without the change.
    """
    with _extra(source):
        import ctranslate2
    folder = prepare(source, files, change=change)
    try:
        runtime = ctranslate2.Translator(
            str(folder), compute_type="int8", intra_threads=threads or 0
        )
    except (RuntimeError, ValueError, MemoryError) as error:
        raise FeedtintError(
            f"{folder}: the model cannot be loaded ({error}); delete or replace this folder"
        ) from error
    return Model(runtime, folder)


def prepare(source: Source, files: Sequence[str], *, change: Change | None = None) -> Path:
    """Return the folder of the converted model. Only the first call downloads and converts."""
    folder = Path(source).expanduser()
    on_hub = isinstance(source, str) and bool(_HUB_NAME.fullmatch(source)) and not folder.is_dir()
    if not on_hub:
        _check(folder, files, source)
        if (folder / CONVERTED).exists():
            return folder
    with _extra(source):
        from filelock import FileLock
    key = (source if on_hub else _state(folder), sorted(files), change and change.key)
    digest = hashlib.sha256(ascii(key).encode()).hexdigest()[:16]
    target = cache_folder() / f"{folder.resolve().name[:60]}-{digest}"
    if target.is_dir():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.is_dir():
                origin = _download(str(source), files) if on_hub else folder
                _store(source, origin, target, files, change)
    except OSError as error:
        raise ModelUnavailable(
            f"{source} cannot be cached ({error}); {CACHE_VARIABLE} can name another folder"
        ) from error
    return target


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    root = os.environ.get(CACHE_VARIABLE) or user_cache_path("feedtint")
    return Path(root).expanduser() / f"models-{FORMAT}"


def _store(
    source: Source, origin: Path, target: Path, files: Sequence[str], change: Change | None
) -> None:
    _check(origin, files, source)
    # The lock is held, so a folder of this name can only be what a killed run left.
    partial = Path(f"{target}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    try:
        if (origin / CONVERTED).exists():
            shutil.copytree(origin, partial)
        else:
            with _extra(source):
                from feedtint.generate.conversion import convert
            _say(f"converting {source} to int8, once, into {target}")
            convert(origin, partial, files, change.apply if change else None)
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _download(name: str, files: Sequence[str]) -> Path:
    with _extra(name):
        import huggingface_hub as hub
    with suppress(OSError, ValueError):
        folder = Path(hub.snapshot_download(name, local_files_only=True))
        _check(folder, [*files, "tokenizer_config.json"], name)
        return folder
    try:
        # Unlike a download, this is tried only once, so a machine with no network soon knows.
        about = hub.model_info(name, timeout=HUB_TIMEOUT, files_metadata=True)
        sizes = {file.rfilename: file.size or 0 for file in about.siblings or ()}
        wanted = [x for x in sizes if re.fullmatch(r"[^/]+\.(json|spm|model|txt)", x)]
        wanted += [x for x in WEIGHTS if x in sizes][:1]
        size = round(sum(sizes[x] for x in wanted) / 1e6)
        _say(f"downloading {name}{f' ({size} MB)' if size else ''} from Hugging Face, once")
        return Path(hub.snapshot_download(name, allow_patterns=wanted))
    except Exception as error:
        # The errors are those of the hub's HTTP client, which differs between its releases.
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelUnavailable(
            f"{name} is not on this machine and cannot be downloaded ({reason})"
        ) from error


def _check(folder: Path, files: Sequence[str], source: Source) -> None:
    if not folder.is_dir():
        raise FeedtintError(f"{source}: is neither a folder nor a hub name such as owner/model")
    missing = [name for name in ("config.json", *files) if not (folder / name).is_file()]
    if not any((folder / name).is_file() for name in WEIGHTS):
        missing.append(f"weights ({' or '.join(WEIGHTS)})")
    if missing:
        raise FeedtintError(f"{source}: is not the model needed; it has no {', '.join(missing)}")


def _state(folder: Path) -> list[tuple[str, int, int]]:
    """Tells a changed folder without reading its weights."""
    stats = {str(x): x.stat() for x in sorted(folder.resolve().iterdir()) if x.is_file()}
    return [(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats.items()]


@contextmanager
def _extra(source: Source) -> Iterator[None]:
    try:
        with needs_extra("generate", f"the model {source}"):
            yield
    except FeedtintError as error:
        raise ModelUnavailable(str(error)) from error


def _say(message: str) -> None:
    print(f"feedtint: {message}", file=sys.stderr)
