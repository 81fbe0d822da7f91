"""Checking, before a run starts, that every reader it may need is there. None of them is loaded."""

from importlib.metadata import version

from pdfassay.engines.tesseract_install import choose_driver, find_tesseract, language_install_command
from pdfassay.errors import MissingToolError
from pdfassay.settings import Settings
from pdfassay.settings.ocr import OcrSettings


def check_readers(settings: Settings) -> dict[str, str]:
    """What decides the readers' results. Raises MissingToolError with the install command."""
    return tesseract_versions(settings)


def tesseract_versions(settings: OcrSettings) -> dict[str, str]:
    found, driver = find_tesseract(), choose_driver(settings.ocr_driver)
    asked = [] if settings.ocr_language == "auto" else settings.ocr_language.split("+")
    for model in asked if found.languages - {"osd"} else [*asked, "eng"]:
        if model not in found.languages:
            raise MissingToolError(
                f"Tesseract has no model '{model}' in {found.models}. Its names have three letters, such as deu. "
                f"Install it with `{language_install_command(model)}`."
            )
    # A model's size tells Tesseract's fast, best and standard editions apart.
    models = (f"{name}:{found.model_size(name)}" for name in sorted(found.languages))
    return {"tesseract": found.version, driver: version(driver), "tesseract_languages": " ".join(models)}
