"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def settings_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gathers the options into the command's argument `config`."""

    @click.option("--quality", type=click.Choice(["fast", "standard", "high"]), help="fast runs no OCR.")
    @click.option("--set", "assignments", multiple=True, metavar="NAME=VALUE", help="Any setting. May be repeated.")
    @click.option("--configfile", type=PATH, help="Settings as YAML. Default: this project's config/config.yaml.")
    @wraps(command)
    def gathered(quality: str | None, assignments: tuple[str, ...], configfile: Path | None, **others: Any) -> None:
        from pdfassay.settings.files import project_config, read_config

        path = configfile or project_config()
        config = read_config(path) if path else {}
        config |= dict(map(_assignment, assignments)) | ({"quality": quality} if quality else {})
        command(config=config, **others)

    return gathered


def for_files(config: dict[str, Any]) -> dict[str, Any]:
    """A project's own folders and shards mean nothing for single files."""
    from pdfassay.api.scratch import FOLDER_SETTINGS

    return {name: value for name, value in config.items() if name not in (*FOLDER_SETTINGS, "text_modes")}


def _assignment(text: str) -> tuple[str, object]:
    import yaml

    name, equals, value = text.partition("=")
    if not equals:
        raise click.BadParameter(f"{text!r} is not NAME=VALUE.", param_hint="--set")
    try:
        # The settings model turns text into numbers and booleans. Only lists and mappings need parsing here.
        return name, yaml.load(value, yaml.BaseLoader) if value.startswith(("[", "{")) else value or None
    except yaml.YAMLError:
        raise click.BadParameter(f"{value!r} is not a YAML list or mapping.", param_hint="--set") from None
