"""Running the workflow's own stages on single files, in a corpus of links that lasts for one call."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from pdfassay.api.frames import File
from pdfassay.api.user_cache import reusing_readings
from pdfassay.errors import InputError, SettingsError, StoppedError
from pdfassay.runtime.corpus import TEXT_KINDS
from pdfassay.runtime.job import Job
from pdfassay.runtime.lock import lock_results
from pdfassay.runtime.results import WHOLE_CORPUS, Results
from pdfassay.runtime.workers import close_shared_workers, usable_cores
from pdfassay.settings import load_settings
from pdfassay.workflow.jobs import run_job
from pdfassay.workflow.prepare import survey, update_stamps
from pdfassay.workflow.stages import STAGES

Files: TypeAlias = File | Iterable[File]

FOLDER_SETTINGS = ("data", "results", "shards")

_workers_environment: dict[str, str] = {}


def existing(file: File) -> Path:
    path = Path(file)
    if not path.is_file():
        raise InputError(f"{path} is a folder, not a file." if path.is_dir() else f"There is no file {path}.")
    return path


def document_links(files: Files) -> dict[str, Path]:
    """Where each file stands in the corpus. PDFs are named from the deepest folder that holds them all, texts too."""
    paths = [existing(file) for file in ([files] if isinstance(files, str | os.PathLike) else files)]
    if not paths:
        raise InputError("No file was given.")
    whole = {Path(os.path.abspath(path)): path for path in paths}  # noqa: PTH100 (a link keeps its own name)
    links = {}
    for folder in ("pdfs", "texts"):
        own = [path for path in whole if (_extension(path) in TEXT_KINDS) == (folder == "texts")]
        top = os.path.commonpath([path.parent for path in own]) if own else ""
        for path in own:
            missing = ".pdf" if folder == "pdfs" and _extension(path) != "pdf" else ""
            links[f"{folder}/{path.relative_to(top).as_posix()}{missing}"] = whole[path]
    return links


def _extension(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


@contextmanager
def scratch_run(
    links: Mapping[str, Path], config: Mapping[str, object], last: str = "publish", keep: bool = True
) -> Iterator[Job]:
    """Yield a job that can read all that the stages up to `last` wrote. `keep` uses the user's cache."""
    if given := [name for name in FOLDER_SETTINGS if name in config]:
        raise SettingsError(f"Setting '{given[0]}' is for a run on a corpus, not for single files.")
    _renew_workers()
    with tempfile.TemporaryDirectory(prefix="pdfassay-") as folder:
        settings = load_settings({**config, "data": f"{folder}/data", "results": f"{folder}/results", "shards": 1})
        for name, path in links.items():
            (settings.data / name).parent.mkdir(parents=True, exist_ok=True)
            (settings.data / name).symlink_to(path.absolute())
        job = Job(last, WHOLE_CORPUS, settings, usable_cores())
        pdfs = [settings.data / name for name in links if keep and name.startswith("pdfs/")]
        try:
            with lock_results(Results(settings.results)), reusing_readings(job, pdfs):
                update_stamps(settings, survey(settings))
                for stage in STAGES.values():
                    run_job(stage.name, stage.shards(settings)[0], settings, usable_cores())
                    if stage.name == last:
                        break
                yield job
        except (KeyboardInterrupt, StoppedError):
            close_shared_workers()
            raise


def _renew_workers() -> None:
    """Workers stay warm from call to call, unless they would miss a new password, key or working folder."""
    environment = {**os.environ, "PWD": str(Path.cwd())}
    if environment != _workers_environment:
        close_shared_workers()
        _workers_environment.clear()
        _workers_environment.update(environment)
