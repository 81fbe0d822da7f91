"""Print the figures of docs/benchmarks.md, or fit the models that pdfassay ships.

python -m evaluation CORPORA [FIGURE ...]
python -m evaluation fit CORPORA [MODEL ...] [--save]
"""

import argparse
import pkgutil
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

import psutil

from evaluation import figures, fits
from evaluation.bench import Bench, NotMeasured
from evaluation.markdown import Table, marked_names, render, replace_marked

Measure = Callable[[Bench], Table]


def module_names(package: ModuleType) -> list[str]:
    return [module.name for module in pkgutil.iter_modules(package.__path__)]


# Modules are imported on use, so that one which cannot be imported stops no other.
def measure_figure(name: str, bench: Bench) -> Table:
    return import_module(f"{figures.__name__}.{name}").measure(bench)


def fit_model(name: str, save: bool, bench: Bench) -> Table:
    fitted = import_module(f"{fits.__name__}.{name}").fit(bench)
    path = fitted.path if save else bench.work / fitted.path.name
    path.write_text(fitted.content, "utf-8")
    print(f"The fitted model is in {path}", file=sys.stderr)
    return fitted.table


def make_parser(fitting: bool, names: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m evaluation" + " fit" * fitting,
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("corpora", type=Path, help="a folder of labelled corpora")
    add("names", nargs="*", metavar="NAME", help=f"any of {', '.join(names)} (default: all)")
    if fitting:
        add("--save", action="store_true", help="replace the model in the package")
    else:
        add("--write", type=Path, metavar="PAGE", help="replace the marked tables of a page; they are the default")
    add("--results", type=Path, metavar="DIR", help="score the results in DIR/<corpus> without running pdfassay")
    add("--work", type=Path, default=Path("build/evaluation"), metavar="DIR", help="where runs and peers' text stay")
    add("--peers", type=Path, action="append", default=[], metavar="PYTHON", help="one with peers; may be repeated")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="a setting of pdfassay; may be repeated")
    add("--cores", type=int, default=psutil.cpu_count())
    add("--seed", type=int, default=0, help="for planted faults")
    parser.set_defaults(save=False, write=None)
    return parser


def main(arguments: Sequence[str]) -> int:
    fitting = bool(arguments) and arguments[0] == "fit"
    models = module_names(fits)
    known = models if fitting else module_names(figures) + [f"{model}_fit" for model in models]
    parser = make_parser(fitting, known)
    options = parser.parse_intermixed_args(arguments[fitting:])
    page: Path | None = options.write
    for path in filter(None, [options.corpora, options.results, *options.peers, page]):
        if not path.exists():
            parser.error(f"{path} does not exist")
    marked = marked_names(page.read_text("utf-8")) if page else known
    names = options.names or marked
    if unknown := [name for name in names if name not in known or name not in marked]:
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(name for name in marked if name in known)}")

    options.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(
        options.corpora, options.work, options.results, options.peers, options.cores, options.seed, options.set
    )
    skipped = []
    for name in names:
        measure: Measure = partial(measure_figure, name)
        if fitting or name.endswith("_fit"):
            measure = partial(fit_model, name.removesuffix("_fit"), options.save)
        try:
            table = render(measure(bench))
        except NotMeasured as reason:
            skipped.append(f"{name} was not measured: {reason}")
            continue
        print(f"### {name}\n\n{table}\n", flush=True)
        if page:
            page.write_text(replace_marked(page.read_text("utf-8"), name, table), "utf-8")
    for line in skipped:
        print(line, file=sys.stderr)
    return 1 if skipped else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
