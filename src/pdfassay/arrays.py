"""Array types for records. The annotation tells the Parquet codec the element type and row width."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

# Rows of (left, top, right, bottom) in points, from the top left of the page as a viewer shows it.
Boxes = Annotated[NDArray[np.float32], np.float32, 4]
# Rows of (start, end): character offsets into a text, the end excluded.
Spans = Annotated[NDArray[np.int32], np.int32, 2]
# Rows of (first line, last line, role, level).
Blocks = Annotated[NDArray[np.int32], np.int32, 4]
Floats = Annotated[NDArray[np.float32], np.float32, 1]
Ints = Annotated[NDArray[np.int32], np.int32, 1]


Box = tuple[float, float, float, float]
Span = tuple[int, int]


def no_blocks() -> Blocks:
    return np.empty((0, 4), np.int32)


def no_boxes() -> Boxes:
    return np.empty((0, 4), np.float32)


def no_spans() -> Spans:
    return np.empty((0, 2), np.int32)
