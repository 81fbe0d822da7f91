"""PP-OCR's text detector, from RapidOCR's wheel. It finds lines and table cells by differentiable binarisation."""

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pdfassay.engines.onnx_models import open_session, rapidocr_model

MODEL = "PP-OCRv6_det_small.onnx"
STRIDE = 32  # the network's sides are multiples of this
# The network marks the core of each line. A pixel belongs to one from this probability, and a core needs this mean.
CORE_PIXEL, CORE_MEAN = 0.3, 0.5
THINNEST_CORE = 2
# A core is grown by this many times its area over its perimeter, as it was shrunk in training.
GROWTH = 1.6
OPTIONS = CORE_PIXEL, CORE_MEAN, THINNEST_CORE, GROWTH


def detect(image: NDArray[np.uint8]) -> NDArray[np.float32]:
    """A row for each line on a grey picture: the x and y of its middle, its width, its height, and degrees clockwise.

    Time and memory grow with the area: about 0.3 s and 400 MB a megapixel.
    """
    padded = np.pad(image, [(0, -side % STRIDE) for side in image.shape], mode="edge")
    batch = np.repeat((padded / np.float32(127.5) - 1)[None, None], 3, axis=1)
    network = _session()
    cores = network.run(None, {network.get_inputs()[0].name: batch})[0][0, 0]
    mask = (cores > CORE_PIXEL).astype(np.uint8)
    _, labels = cv2.connectedComponents(mask)
    means = np.bincount(labels.ravel(), cores.ravel()) / np.maximum(np.bincount(labels.ravel()), 1)
    lines = []
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), (width, height), angle = cv2.minAreaRect(outline)
        quarters = round(angle / 90)
        width, height = (height + 1, width + 1) if quarters % 2 else (width + 1, height + 1)
        if min(width, height) > THINNEST_CORE and means[labels[outline[0, 0, 1], outline[0, 0, 0]]] >= CORE_MEAN:
            grown = GROWTH * width * height / (width + height)
            lines.append((x + 0.5, y + 0.5, width + grown, height + grown, angle - 90 * quarters))
    return np.array(lines, np.float32).reshape(-1, 5)


@cache
def _session() -> Any:
    return open_session(rapidocr_model(MODEL))
