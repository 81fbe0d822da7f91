from pathlib import Path

import pytest

from pdfassay.errors import SettingsError
from pdfassay.settings import Settings, load_settings
from pdfassay.settings.files import default_config, read_config


def test_values_as_people_type_them():
    settings = load_settings({"quality": "FAST", "strict": "yes", "shards": "3", "data": 2021})
    assert (settings.quality, settings.strict, settings.shards, settings.data) == ("fast", True, 3, Path("2021"))


def test_the_default_file_gives_the_defaults(tmp_path):
    (tmp_path / "config.yaml").write_bytes(default_config().replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_settings(read_config(tmp_path / "config.yaml")) == Settings()


def test_a_setting_added_above_its_default_is_not_lost(tmp_path, project):
    (tmp_path / "config.yaml").write_text("min_words: 5\n" + default_config())
    with pytest.raises(SettingsError, match="'min_words' stands twice"):
        read_config(tmp_path / "config.yaml")
    assert "stands twice" in project.run("--configfile", str(tmp_path / "config.yaml"), code=1).output
