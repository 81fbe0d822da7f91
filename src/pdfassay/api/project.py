"""Starting a project folder for an installed pdfassay."""

from pathlib import Path

from pdfassay import bundle
from pdfassay.runtime.corpus import INPUT_FOLDERS
from pdfassay.settings.files import PROJECT_CONFIG, default_config

SNAKEFILE = f"""import pdfassay


configfile: "{PROJECT_CONFIG}"


include: pdfassay.snakefile()


workflow.default_target = "all"
"""


def start_project(folder: Path) -> tuple[list[str], list[str]]:
    """The files written, and those that were there already and are kept as they are."""
    files = {"Snakefile": SNAKEFILE, str(PROJECT_CONFIG): default_config()}
    for name in ("default", "slurm"):
        files[f"profiles/{name}/config.yaml"] = (bundle.profile(name) / "config.yaml").read_text("utf-8")
    for name in INPUT_FOLDERS:
        (folder / "data" / name).mkdir(parents=True, exist_ok=True)
    kept = [name for name in files if (folder / name).exists()]
    written = [name for name in files if name not in kept]
    for name in written:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(files[name], "utf-8")
    return written, kept
