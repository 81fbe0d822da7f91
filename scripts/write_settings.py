"""Write config/config.yaml and docs/settings.md from the settings model. A test fails when they drift."""

import json
from pathlib import Path

from pdfassay.settings.files import PROJECT_CONFIG, default_config, defaults, sections

ROOT = Path(__file__).parent.parent

INTRODUCTION = """\
# Settings

Put a setting in `config/config.yaml`, or give it for one run:

```sh
snakemake --cores 8 --config data=reports quality=fast strict=true
pdfassay run reports --quality fast --set shards=32
python -c "import pdfassay; pdfassay.run('reports', quality='fast')"
```

An unknown name or a bad value stops the run before any work. A changed setting re-runs only the stages that read it
and those after them. Secrets are not settings: see [passwords](input.md#passwords) and [OCR](ocr.md).

`scripts/write_settings.py` writes this page.
"""


def reference() -> str:
    values, lines = defaults(), [INTRODUCTION]
    for section in sections():
        lines += [f"## {(section.__doc__ or '').rstrip('.')}", "", "| Setting | Default | Meaning |", "|---|---|---|"]
        for name, field in section.model_fields.items():
            meaning = (field.description or "").replace("|", "\\|").replace("<", "&lt;")
            lines.append(f"| `{name}` | `{json.dumps(values[name])}` | {meaning} |")
        lines.append("")
    return "\n".join(lines)


def generated() -> dict[Path, str]:
    return {ROOT / PROJECT_CONFIG: default_config(), ROOT / "docs" / "settings.md": reference()}


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content, "utf-8")
