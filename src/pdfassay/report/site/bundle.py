"""The report's ES modules as one script, since a page opened from a file may not load modules.

Each keeps a scope of its own. Only named imports and exported declarations are understood, and no cycles.
"""

import re
from graphlib import TopologicalSorter
from importlib.resources import files

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w.]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)


def asset(name: str) -> str:
    return files("pdfassay.report.site").joinpath(name).read_text("utf-8")


def bundled_script(entry: str) -> str:
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        if (name := waiting.pop()) not in imports:
            imports[name] = [module for _, module in _IMPORT.findall(asset(name))]
            waiting += imports[name]
    modules = "".join(map(_scoped, TopologicalSorter(imports).static_order()))
    return f'"use strict";\n{{\nconst modules = {{}};\n{modules}}}\n'


def _scoped(name: str) -> str:
    source = _IMPORT.sub(r'const \1 = modules["\2"];', asset(name))
    exported = ", ".join(_EXPORT.findall(source))
    return f'modules["{name}"] = (() => {{\n{_EXPORT.sub("", source)}return {{ {exported} }};\n}})();\n'
