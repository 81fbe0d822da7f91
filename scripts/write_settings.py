"""Write config/config.yaml, docs/settings.md and docs/reasons.md from the code. A test fails when they drift."""

import json
from pathlib import Path

from pdfassay.page.reasons import DAMAGE_NAMES, Reason, Unchecked
from pdfassay.settings.files import PROJECT_CONFIG, default_config, defaults, sections

ROOT = Path(__file__).parent.parent

SETTINGS_INTRODUCTION = """\
# Settings

Most runs need only `data`, `results`, `quality` and `strict`. Put a setting in `config/config.yaml`, or give it
for one run:

```sh
snakemake --cores 8 --config data=data quality=fast
pdfassay run data --quality fast --set shards=16
python -c "import pdfassay; pdfassay.run('data', quality='fast')"
```

An unknown name or a bad value stops the run before any work. A change re-runs only what depends on it. The
[benchmarks](benchmarks.md) hold for the default thresholds, so change those only with a reason. Secrets are not
settings: see [passwords](running.md#passwords) and [further readers](scans.md#add-further-readers).

`scripts/write_settings.py` writes this page.
"""


def reasons_reference() -> str:
    lines = ["# Reasons and kinds of damage", "", "`scripts/write_settings.py` writes this page.", ""]
    for title, column, reasons in (
        ("Pages", "`reasons` in the `pages` table", [reason for reason in Reason if reason not in DAMAGE_NAMES]),
        ("Damage", "`kind` in the `damage` table, and in some `reasons`", list(DAMAGE_NAMES)),
        ("Unchecked", "`unchecked` in `pages`, `chunks`, `cells` and `anchors`", list(Unchecked)),
    ):
        lines += [f"## {title}", "", f"| {column} | Meaning |", "|---|---|"]
        lines += [*(f"| `{reason}` | {reason.explanation} |" for reason in sorted(reasons)), ""]
    return "\n".join(lines)


def settings_reference() -> str:
    values, lines = defaults(), [SETTINGS_INTRODUCTION]
    for section in sections():
        lines += [f"## {(section.__doc__ or '').rstrip('.')}", "", "| Setting | Default | Meaning |", "|---|---|---|"]
        for name, field in section.model_fields.items():
            meaning = (field.description or "").replace("|", "\\|").replace("<", "&lt;")
            lines.append(f"| `{name}` | `{json.dumps(values[name])}` | {meaning} |")
        lines.append("")
    return "\n".join(lines)


def generated() -> dict[Path, str]:
    return {
        ROOT / PROJECT_CONFIG: default_config(),
        ROOT / "docs" / "settings.md": settings_reference(),
        ROOT / "docs" / "reasons.md": reasons_reference(),
    }


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content, "utf-8")
