"""Every setting, flat, so that each can be given as `--config name=value`."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Literal, get_origin

from pydantic import ValidationError

from pdfassay.anchors.settings import AnchorSettings
from pdfassay.audit.settings import AuditSettings
from pdfassay.errors import SettingsError
from pdfassay.export.markdown.settings import ChunkSettings
from pdfassay.extract.settings import LayoutSettings
from pdfassay.layout.settings import StructureSettings
from pdfassay.ocr.settings import OcrSettings, RecoverySettings
from pdfassay.quality.settings import ScoringSettings
from pdfassay.report.settings import ReportSettings
from pdfassay.settings.run import EffortSettings, LimitSettings, RunSettings


class Settings(
    RunSettings,
    EffortSettings,
    LayoutSettings,
    StructureSettings,
    ScoringSettings,
    OcrSettings,
    RecoverySettings,
    ChunkSettings,
    AnchorSettings,
    AuditSettings,
    ReportSettings,
    LimitSettings,
):
    """All sections together."""


# Settings that take one of a few words, in any letter case.
CHOICES = {name for name, field in Settings.model_fields.items() if get_origin(field.annotation) is Literal}


def load_settings(config: Mapping[str, object]) -> Settings:
    """Validate a config, naming every unknown key and bad value."""
    # Snakemake reads `--config data=2021` as a number.
    folders = {key: str(config[key]) for key in ("data", "results") if type(config.get(key)) is int}
    choices = {key: value.lower() for key, value in config.items() if key in CHOICES and isinstance(value, str)}
    try:
        return Settings.model_validate({**config, **folders, **choices})
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            name = ".".join(map(str, problem["loc"]))
            if problem["type"] == "extra_forbidden":
                near = get_close_matches(name.lower(), Settings.model_fields, n=1)
                problems.append(f"Unknown setting '{name}'." + (f" Did you mean '{near[0]}'?" if near else ""))
            else:
                problems.append(f"Setting '{name}' cannot be {problem['input']!r}: {problem['msg']}.")
        raise SettingsError("\n".join(problems)) from None
