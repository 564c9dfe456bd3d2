import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from feedtint import FeedtintError
from feedtint.generate import models
from feedtint.generate.marian import FILES
from feedtint.generate.models import Change, ModelUnavailable


@pytest.fixture
def folder(marian, tmp_path, monkeypatch):
    monkeypatch.setenv("FEEDTINT_CACHE", str(tmp_path / "cache"))
    return shutil.copytree(marian, tmp_path / "model")


@pytest.fixture
def hub(folder, monkeypatch):
    """Stands in for the hub's client, with a model that is published in several forms."""
    import huggingface_hub

    hub = SimpleNamespace(downloads=[], error=None)

    def model_info(name, **options):
        if hub.error:
            raise hub.error
        names = [*os.listdir(folder), "tf_model.h5", "rust_model.ot", "modeling.py"]
        return SimpleNamespace(siblings=[SimpleNamespace(rfilename=x, size=10**6) for x in names])

    def snapshot_download(name, local_files_only=False, allow_patterns=()):
        if local_files_only:
            raise FileNotFoundError(name)
        hub.downloads.append(sorted(allow_patterns))
        return folder

    monkeypatch.setattr(huggingface_hub, "model_info", model_info)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", snapshot_download)
    return hub


def cached():
    return [path for path in models.cache_folder().iterdir() if path.is_dir()]


def test_racing_callers_download_and_convert_once(hub, folder, capsys):
    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(lambda _: models.prepare("owner/tiny", FILES), range(4)))
    hub.error = ConnectionError()
    assert folders == set(cached()) == {models.prepare("owner/tiny", FILES)}
    assert hub.downloads == [sorted(os.listdir(folder))]
    said = capsys.readouterr().err
    assert said.count("downloading owner/tiny (6 MB)") == said.count("converting") == 1


def test_an_unreachable_hub_has_its_own_error(hub):
    hub.error = TimeoutError("timed out")
    with pytest.raises(ModelUnavailable, match=r"owner/tiny.*timed out"):
        models.load("owner/tiny", FILES)
    assert not cached()


def test_a_missing_extra_gives_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    with pytest.raises(ModelUnavailable, match=r"pip install .*\[generate\]"):
        models.load("owner/tiny", FILES)


def test_a_change_or_a_changed_folder_is_converted_anew(folder):
    def weights(change=None):
        return (models.prepare(folder, FILES, change=change) / "model.bin").read_bytes()

    double = Change("double", lambda model: model.model.encoder.layers[0].fc1.weight.mul_(2))
    assert weights() != weights(double) == weights(Change("double", pytest.fail))
    (folder / "tokenizer_config.json").write_text("{}")
    weights()
    assert len(cached()) == 3


def test_a_converted_folder_is_used_as_it_is(folder):
    converted = models.prepare(folder, FILES)
    assert converted.parent.name == "models-1"
    assert models.load(converted, FILES).folder == converted


def test_an_interrupted_conversion_leaves_nothing(folder, monkeypatch):
    def convert(origin, target, files, edit):
        target.mkdir()
        raise KeyboardInterrupt

    monkeypatch.setattr("feedtint.generate.conversion.convert", convert)
    with pytest.raises(KeyboardInterrupt):
        models.prepare(folder, FILES)
    assert not cached()


def test_weights_that_are_not_plain_tensors_are_refused(folder):
    import torch

    torch.save({"weight": Path("not a tensor")}, folder / "pytorch_model.bin")
    with pytest.raises(FeedtintError, match=r"cannot be converted.*[Ww]eights.only"):
        models.prepare(folder, FILES)


def test_missing_weights_are_not_made_up(folder):
    import torch

    weights = torch.load(folder / "pytorch_model.bin")
    del weights["model.encoder.layers.0.fc1.weight"]
    torch.save(weights, folder / "pytorch_model.bin")
    with pytest.raises(FeedtintError, match=r"lack model\.encoder\.layers\.0\.fc1"):
        models.prepare(folder, FILES)


def test_a_wrong_folder_is_named_with_what_it_lacks(folder):
    (folder / "target.spm").unlink()
    with pytest.raises(FeedtintError, match=r"has no target\.spm"):
        models.prepare(folder, FILES)
    with pytest.raises(FeedtintError, match="neither a folder nor a hub name"):
        models.prepare(str(folder / "absent"), FILES)
