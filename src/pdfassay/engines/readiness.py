"""Checking, before a run starts, that every reader it may need is there. None of them is loaded."""

import os
import re
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from urllib.parse import urlsplit

from pdfassay.engines.tesseract_install import choose_driver, find_tesseract, language_install_command
from pdfassay.errors import MissingToolError, SettingsError
from pdfassay.ocr.settings import CONVERSION, Driver, OcrSettings, RecoverySettings
from pdfassay.settings import Settings

KEY_VARIABLE = "PDFASSAY_VISION_KEY"


def check_readers(settings: Settings) -> dict[str, str]:
    """What decides the readers' results. Raises MissingToolError with the install command, or SettingsError."""
    _check_endpoint(settings)
    versions = ocr_versions(settings)
    for name in further_readers(settings):
        if name == "vision":
            _check_vision(settings)
        elif not (folder := settings.data / "markdown" / name.removeprefix(CONVERSION)).is_dir():
            raise SettingsError(f"Setting 'readers' names {name}, but there is no folder {folder}.")
    return versions


def further_readers(settings: Settings) -> list[str]:
    """Those that follow OCR in this run, in order. RapidOCR's models are part of OCR, so naming them adds nothing."""
    names = dict.fromkeys(settings.readers if settings.quality == "high" else ())
    return [name for name in names if name != "rapidocr" and (name != "vision" or settings.vision_endpoint)]


def tesseract_versions(settings: OcrSettings) -> dict[str, str]:
    return dict(_tesseract_versions(settings.ocr_language, settings.ocr_driver))


@cache
def _tesseract_versions(language: str, asked_driver: Driver) -> dict[str, str]:
    found, driver = find_tesseract(), choose_driver(asked_driver)
    asked = [] if language == "auto" else language.split("+")
    for model in asked if found.languages - {"osd"} else [*asked, "eng"]:
        if model not in found.languages:
            raise MissingToolError(
                f"Tesseract has no model '{model}' in {found.models}. Its names have three letters, such as deu. "
                f"Install it with `{language_install_command(model)}`."
            )
    # A model's size tells Tesseract's fast, best and standard editions apart.
    models = (f"{name}:{found.model_size(name)}" for name in sorted(found.languages))
    return {"tesseract": found.version, driver: version(driver), "tesseract_languages": " ".join(models)}


def ocr_versions(settings: OcrSettings) -> dict[str, str]:
    """Of the two readers that every scan gets."""
    return tesseract_versions(settings) | _ppocr_versions()


@cache
def _ppocr_versions() -> dict[str, str]:
    try:
        return {package: version(package) for package in ("rapidocr", "onnxruntime")}
    except PackageNotFoundError as error:
        raise MissingToolError(
            f"OCR needs the package {error.name}. Install pdfassay again, or run without OCR by setting quality=fast."
        ) from None


def vision_key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def _check_endpoint(settings: RecoverySettings) -> None:
    """The URL is recorded with the results, so it may hold no secret. The message does not repeat it."""
    if settings.vision_endpoint is None:
        return
    try:
        parts = urlsplit(settings.vision_endpoint)
        has_secret = "@" in parts.netloc or not re.fullmatch(r"(api-version=[\w.-]+)?", parts.query)
        plain = parts.scheme in ("http", "https") and parts.hostname and not has_secret
    except ValueError:
        plain = False
    if not plain:
        raise SettingsError(
            "Setting 'vision_endpoint' must be an http:// or https:// URL without a password, and with no query but "
            "api-version. "
            f"Put the key in the environment variable {KEY_VARIABLE}."
        )


def _check_vision(settings: RecoverySettings) -> None:
    if not settings.vision_model:
        raise SettingsError("Setting 'vision_endpoint' needs 'vision_model' too: the model's name at that endpoint.")
    if not (vision_key().isascii() and vision_key().isprintable()):
        raise SettingsError(f"{KEY_VARIABLE} holds a line break or another character that no key has.")
