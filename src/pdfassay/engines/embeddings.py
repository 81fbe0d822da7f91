"""A sentence-embedding model on ONNX Runtime. Its packages are optional and load only when it is asked for."""

from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pdfassay.audit.settings import AuditSettings
from pdfassay.engines.onnx_models import open_session
from pdfassay.errors import MissingToolError

_PACKAGES = ("onnxruntime", "tokenizers", "huggingface_hub")
_WEIGHTS, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"
# Sentence models are trained on texts of about this many tokens. A longer one is the mean of its parts.
_WINDOW = 126


def check_embeddings(settings: AuditSettings) -> dict[str, str]:
    """Versions of the packages and the model, which is fetched if need be. Raises MissingToolError."""
    if missing := [package for package in _PACKAGES if find_spec(package) is None]:
        raise MissingToolError(f'quality=high needs {", ".join(missing)} to audit. Run: pip install ".[high]"')
    weights = _model_files(settings.embedding_model)[0].resolve()
    stat = weights.stat()
    # The hub's cache names a file by its hash.
    model = f"{weights.name} {stat.st_size}" + (f" {stat.st_mtime_ns}" if weights.suffix == ".onnx" else "")
    return {package: version(package) for package in _PACKAGES} | {"model": model}


class Embedder:
    def __init__(self, weights: Path, tokenizer: Path) -> None:
        from tokenizers import Tokenizer

        self._session = open_session(weights)
        self._inputs = {node.name for node in self._session.get_inputs()}
        self._tokenizer = Tokenizer.from_file(tokenizer).compile()

    def embed(self, text: str) -> NDArray[np.float32]:
        """The mean of its tokens' vectors, at length 1."""
        first, *tokens, last = self._tokenizer.encode(text, padding=None, truncation=None).ids
        sums = []
        for start in range(0, max(len(tokens), 1), _WINDOW):
            ids = np.array([[first, *tokens[start : start + _WINDOW], last]], np.int64)
            feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            sums.append(self._session.run(None, {name: feed[name] for name in self._inputs})[0][0].sum(axis=0))
        total = np.sum(sums, axis=0)
        return total / np.linalg.norm(total)


@cache
def load_embedder(model: str) -> Embedder:
    """`model` is a folder, or a name on Hugging Face."""
    return Embedder(*_model_files(model))


def _model_files(model: str) -> tuple[Path, Path]:
    folder = Path(model).expanduser()
    if not folder.is_dir():
        return _fetched(model, _WEIGHTS), _fetched(model, _TOKENIZER)
    weights = next((path for path in (folder / _WEIGHTS, folder / "model.onnx") if path.is_file()), None)
    if weights is None or not (folder / _TOKENIZER).is_file():
        raise MissingToolError(
            f"The folder {model} (embedding_model) must hold {_TOKENIZER} and model.onnx or {_WEIGHTS}."
        )
    return weights, folder / _TOKENIZER


def _fetched(model: str, file: str) -> Path:
    """Once it is in the cache, the network is left alone."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError

    try:
        cached = try_to_load_from_cache(model, file)
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, file))
    except (OSError, ValueError, EntryNotFoundError) as error:
        raise MissingToolError(
            f"{file} of {model} could not be fetched from Hugging Face ({type(error).__name__}). "
            f"Set embedding_model to a model that has {_WEIGHTS} and {_TOKENIZER}, or to a folder that holds them."
        ) from error
