"""Opening ONNX models: on one thread, without telemetry, and with 8-bit weights where that pays."""

import os
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pdfassay.errors import MissingToolError

# Quantising the input of a layer with fewer channels costs more than it saves.
FEWEST_CHANNELS = 96


def turn_off_telemetry() -> None:
    """Call before importing ONNX Runtime, which otherwise stores an id for the machine and reports to Microsoft."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def open_session(model: Path | bytes) -> Any:
    turn_off_telemetry()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # The pool of workers is the parallelism.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Every input has another size, so a plan of its memory would never be used again.
    options.enable_mem_pattern = False
    # On processors without VNNI, products of 8-bit numbers otherwise overflow.
    options.add_session_config_entry("session.x64quantprecision", "1")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def rapidocr_model(name: str) -> Path:
    path = Path(str(resources.files("rapidocr"))) / "models" / name
    if not path.is_file():
        raise MissingToolError(f"RapidOCR's wheel lacks {name}. Run: pip install 'rapidocr>=3.10,<3.11'")
    return path


def quantised(path: Path) -> bytes:
    """The model with its wide 1x1 convolutions and its last layer as dynamically quantised matrix products.

    ONNX Runtime's own quantiser leaves them convolutions, which it runs no faster in 8 bits.
    """
    from onnx import NodeProto, helper, load, numpy_helper

    model = load(path)
    graph = model.graph
    constants = {one.name: numpy_helper.to_array(one) for one in graph.initializer}
    nodes = list(_without_identities([NodeProto.FromString(node.SerializeToString()) for node in graph.node]))
    biases = {node.input[0]: node for node in nodes if node.op_type == "Add" and node.input[1] in constants}
    last_layer = [node for node in nodes if node.op_type == "MatMul"][-1]

    def product(source: str, weights: NDArray[np.float32], bias: NDArray[np.float32], target: str) -> NodeProto:
        scales = np.maximum(np.abs(weights).max(axis=0), 1e-12) / 127
        arrays = np.rint(weights / scales).astype(np.int8), scales, np.zeros(len(scales), np.int8), bias.ravel()
        names = [f"{target}.{part}" for part in ("weights", "scales", "zeros", "bias")]
        constants.update(zip(names, arrays, strict=True))
        return helper.make_node("DynamicQuantizeMatMul", [source, *names], [target], domain="com.microsoft")

    replacements: dict[str, list[NodeProto]] = {}
    for node in nodes:
        if node.op_type not in ("Conv", "MatMul") or (added := biases.get(node.output[0])) is None:
            continue
        weights, bias, target = constants[node.input[1]], constants[added.input[1]], added.output[0]
        if node is last_layer:
            replacements |= {node.output[0]: [], target: [product(node.input[0], weights, bias, target)]}
        elif weights.shape[2:] == (1, 1) and min(weights.shape[:2]) >= FEWEST_CHANNELS:
            replacements[node.output[0]] = []
            replacements[target] = [
                helper.make_node("Transpose", node.input[:1], [f"{target}.in"], perm=[0, 2, 3, 1]),
                product(f"{target}.in", weights[:, :, 0, 0].T, bias, f"{target}.out"),
                helper.make_node("Transpose", [f"{target}.out"], [target], perm=[0, 3, 1, 2]),
            ]
    nodes = [new for node in nodes for new in replacements.get(node.output[0], [node])]
    used = dict.fromkeys(name for node in nodes for name in node.input if name in constants)
    arrays = [numpy_helper.from_array(constants[name], name) for name in used]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, list(graph.input), list(graph.output), arrays))
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return bytes(model.SerializeToString())


def _without_identities(nodes: list[Any]) -> Iterator[Any]:
    """The exporter put an Identity after most layers, which hides a layer's bias from it. The last node stays."""
    sources: dict[str, str] = {}
    for node in nodes:
        node.input[:] = [sources.get(name, name) for name in node.input]
        if node.op_type == "Identity" and node is not nodes[-1]:
            sources[node.output[0]] = node.input[0]
        else:
            yield node
