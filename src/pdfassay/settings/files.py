"""Settings as a YAML file: reading a user's, and writing the defaults with their descriptions."""

import json
import re
import textwrap
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from pdfassay.errors import SettingsError
from pdfassay.section import Section
from pdfassay.settings import Settings, load_settings

PROJECT_CONFIG = Path("config/config.yaml")
HEADING = "# Settings of pdfassay."
COMMENT_WIDTH = 110


def sections() -> list[type[Section]]:
    return [section for section in Settings.__bases__ if issubclass(section, Section)]


def defaults() -> dict[str, Any]:
    return load_settings({}).model_dump(mode="json")


def default_config() -> str:
    values = defaults()
    lines = [f"{HEADING} Each can also be given as `--config name=value`."]
    for section in sections():
        lines += ["", "", f"# ---- {section.__doc__}"]
        for name, field in section.model_fields.items():
            comment = textwrap.wrap(field.description or "", COMMENT_WIDTH, initial_indent="# ", subsequent_indent="# ")
            lines += ["", *comment, f"{name}: {json.dumps(values[name])}"]
    return "\n".join(lines) + "\n"


def read_config(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            config = yaml.safe_load(file) or {}
    except OSError as error:
        raise SettingsError(f"The settings file {path} cannot be read: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise SettingsError(f"The settings file {path} is not valid YAML: {error}") from None
    if not isinstance(config, dict):
        raise SettingsError(f"The settings file {path} must hold lines such as `quality: fast`.")
    check_no_repeats(path)
    return config


def check_no_repeats(path: Path) -> None:
    """YAML keeps the last of two values, so one added above the list of defaults would be lost without a word."""
    names = Counter(re.findall(r"(?m)^(\w+) *:", path.read_text("utf-8-sig", "replace")))
    if repeated := [name for name, count in names.items() if count > 1]:
        raise SettingsError(f"Setting '{repeated[0]}' stands twice in {path}. Remove one of them.")


def project_config() -> Path | None:
    """The settings file of the project in the current folder. Another workflow's file of that name is not ours."""
    ours = PROJECT_CONFIG.is_file() and HEADING.encode() in PROJECT_CONFIG.read_bytes()
    return PROJECT_CONFIG if ours else None
