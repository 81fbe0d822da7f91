"""RapidOCR, with the models in its wheel. They read Latin letters, Chinese and Japanese."""

from functools import lru_cache
from typing import Any

import numpy as np
from PIL.Image import Image

from pdfassay.errors import DocumentError
from pdfassay.page.model import Words

LONGEST_SIDE = 2400
# Lines are found on a smaller copy, as memory grows with its area: about 750 MB at this side. Letters would be lost
# at under half their size, so a larger picture, such as a newspaper's, is searched at LONGEST_SIDE.
DETECTION_SIDE = 1600
# Share of a box's height that is margin, above and below. Left on, it makes neighbouring rows and cells run together.
MARGIN = 0.17
PARAMETERS = {
    "Global.log_level": "critical",
    "Global.max_side_len": LONGEST_SIDE,
    "Det.limit_type": "max",
    # A batch is padded to its longest line.
    "Rec.rec_batch_num": 1,
    # Its default hides every line under 0.5, which would make a bad reading look good.
    "Global.text_score": 0.0,
    # The picture comes upright, and the classifier turns some upright lines over.
    "Global.use_cls": False,
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    "EngineConfig.onnxruntime.inter_op_num_threads": 1,
}


def read_words(image: Image) -> Words:
    """The words on an upright picture, with boxes in its pixels and the recogniser's own confidences."""
    from rapidocr.inference_engine.onnxruntime.main import ONNXRuntimeError
    from rapidocr.utils.process_img import ResizeImgError

    engine = _engine(LONGEST_SIDE if max(image.size) > 2 * DETECTION_SIDE else DETECTION_SIDE)
    try:
        result = engine(np.asarray(image), return_word_box=True)
    except (ONNXRuntimeError, ResizeImgError) as error:
        raise DocumentError("crashed", f"RapidOCR failed: {str(error).strip().splitlines()[-1:]}") from error
    text, boxes, lines, confidences = [], [], [], []
    count = len(result.txts or ())
    pieces = result.word_results if len(result.word_results) == count else [()] * count
    for number in range(count):
        line, start = result.txts[number].split(), 0
        places, scores = _characters("".join(line), result.boxes[number], result.scores[number], pieces[number])
        # The corners go clockwise from the top left.
        places = places + MARGIN * (places[:, ::-1] - places)
        for word in line:
            own = slice(start, start + len(word))
            text.append(word)
            boxes.append([*places[own].min(axis=(0, 1)), *places[own].max(axis=(0, 1))])
            lines.append(number)
            confidences.append(100 * scores[own].mean())
            start = own.stop
    return Words(
        text, np.array(boxes, np.float32).reshape(-1, 4), np.array(lines, np.int32), np.array(confidences, np.float32)
    )


def _characters(text: str, corners: Any, score: float, pieces: Any) -> tuple[np.ndarray, np.ndarray]:
    """Four corners and a score for each character. RapidOCR's pieces are words, or parts of words, or missing."""
    pieces = [piece for piece in pieces if isinstance(piece, tuple | list) and len(piece) == 3 and piece[2] is not None]
    counts = [len("".join(piece[0].split())) for piece in pieces]
    if sum(counts) == len(text) and pieces:
        return np.repeat([piece[2] for piece in pieces], counts, 0), np.repeat([piece[1] for piece in pieces], counts)
    steps = np.linspace(0, 1, len(text) + 1)[:, None]
    top, bottom = corners[0] + steps * (corners[1] - corners[0]), corners[3] + steps * (corners[2] - corners[3])
    return np.stack([top[:-1], top[1:], bottom[1:], bottom[:-1]], axis=1), np.full(len(text), score)


@lru_cache(1)
def _engine(detection_side: int) -> Any:
    import cv2
    from rapidocr import RapidOCR

    cv2.setNumThreads(1)
    return RapidOCR(params=PARAMETERS | {"Det.limit_side_len": detection_side})
