"""A picture that knows where its pixels lie on the page, through every crop, turn and change of scale."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.ocr.components import find_blots, ink_mask
from pdfassay.ocr.records import Pixels

Matrix = NDArray[np.float64]

WHITE = 255
# Tesseract follows lines that are tilted by less than this many degrees, and turning a picture blurs it a little.
HARMLESS_SKEW = 1.0


def rotation(degrees: float) -> Matrix:
    """Turns points clockwise, as seen on the page, about its top left corner."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def stretch(x: float, y: float, left: float = 0.0, top: float = 0.0) -> Matrix:
    return np.array([[x, 0, left], [0, y, top], [0, 0, 1]], float)


def move(boxes: Boxes, matrix: Matrix) -> Boxes:
    """The upright boxes around the boxes as the matrix moves them."""
    if len(boxes) == 1:
        # Most calls move one word's box, for which arrays are several times slower.
        (left, top, right, bottom), rows = boxes[0].tolist(), matrix[:2].tolist()
        xs, ys = ([a * x + b * y + c for x in (left, right) for y in (top, bottom)] for a, b, c in rows)
        return np.array([(min(xs), min(ys), max(xs), max(ys))], np.float32)
    corners = boxes[:, [[0, 1], [2, 1], [0, 3], [2, 3]]] @ matrix[:2, :2].T + matrix[:2, 2]
    return np.hstack([corners.min(axis=1), corners.max(axis=1)]).astype(np.float32)


@dataclass(frozen=True)
class Picture:
    """Places are in points, on the page turned back by `angle`: there, the lines of print are level."""

    pixels: Pixels
    matrix: Matrix  # from pixels to places
    angle: float = 0.0

    @staticmethod
    def of(pixels: Pixels, scale: float, left: float = 0.0, top: float = 0.0) -> "Picture":
        return Picture(pixels, stretch(1 / scale, 1 / scale, left, top))

    @cached_property
    def scale(self) -> float:
        """Pixels to the point, from top to bottom."""
        return 1 / math.hypot(*self.matrix[:2, 1].tolist())

    @cached_property
    def _inverse(self) -> Matrix:
        return np.linalg.inv(self.matrix)

    def to_places(self, pixels: Boxes) -> Boxes:
        return move(pixels, self.matrix)

    def blots(self) -> Boxes:
        """The place of each connected piece of ink."""
        return self.to_places(find_blots(ink_mask(self.pixels))[0])

    def from_page(self, boxes: Boxes) -> Boxes:
        return move(boxes, rotation(-self.angle))

    def cropped(self, place: Boxes) -> "Picture":
        rows, columns = self._slices(place)[0]
        pixels = self.pixels[rows, columns]
        pixels = pixels if pixels.size else np.full((1, 1), WHITE, np.uint8)
        return Picture(pixels, self.matrix @ stretch(1, 1, columns.start, rows.start), self.angle)

    def strip(self, x: float, y: float, width: float, height: float, degrees: float) -> "Picture":
        """The rectangle with this middle and size that is tilted clockwise, made level."""
        size = max(round(width * self.scale), 1), max(round(height * self.scale), 1)
        centred = stretch(1 / self.scale, 1 / self.scale, -width / 2, -height / 2)
        matrix = stretch(1, 1, x, y) @ rotation(degrees) @ centred
        return Picture(self._warped(self._inverse @ matrix, size), matrix, self.angle)

    def scaled(self, x: float, y: float) -> "Picture":
        old_height, old_width = self.pixels.shape
        width, height = max(round(old_width * x), 1), max(round(old_height * y), 1)
        if max(x, y) <= 0.5 and min(old_width, old_height) > 1:
            # OpenCV averages areas ten times faster for exactly a half, and interpolation loses little of the rest.
            even = self.pixels[: old_height // 2 * 2, : old_width // 2 * 2]
            pixels = cv2.resize(even, (old_width // 2, old_height // 2), interpolation=cv2.INTER_AREA)
            half = Picture(np.asarray(pixels, np.uint8), self.matrix @ stretch(2, 2), self.angle)
            return half if x == y == 0.5 else half.scaled(2 * x, 2 * y)
        pixels = cv2.resize(self.pixels, (width, height), interpolation=cv2.INTER_CUBIC if y > 1 else cv2.INTER_LINEAR)
        matrix = self.matrix @ stretch(old_width / width, old_height / height)
        return Picture(np.asarray(pixels, np.uint8), matrix, self.angle)

    def framed(self, x: float, y: float) -> "Picture":
        """With so many pixels of white paper at the sides, and above and below."""
        x, y = round(x), round(y)
        pixels = cv2.copyMakeBorder(self.pixels, y, y, x, x, cv2.BORDER_CONSTANT, value=WHITE)
        return Picture(pixels, self.matrix @ stretch(1, 1, -x, -y), self.angle)

    def without(self, places: Boxes) -> "Picture":
        pixels = self.pixels.copy()
        for part in self._slices(places):
            pixels[part] = WHITE
        return replace(self, pixels=pixels)

    def only(self, places: Boxes) -> "Picture":
        pixels = np.full_like(self.pixels, WHITE)
        for part in self._slices(places):
            pixels[part] = self.pixels[part]
        return replace(self, pixels=pixels)

    def levelled(self, degrees: float) -> "Picture":
        """Undo a clockwise turn of the print."""
        quarters = round(degrees / 90)
        turn = degrees if abs(degrees - 90 * quarters) >= HARMLESS_SKEW else 90 * quarters
        height, width = self.pixels.shape
        left, top, right, bottom = move(np.array([(0, 0, width, height)], np.float32), rotation(-turn))[0].round()
        to_old_pixels = rotation(turn) @ stretch(1, 1, left, top)
        if turn % 90:
            pixels = self._warped(to_old_pixels, (int(right - left), int(bottom - top)))
        else:
            pixels = np.ascontiguousarray(np.rot90(self.pixels, quarters))
        return Picture(pixels, rotation(-degrees) @ self.matrix @ to_old_pixels, (self.angle + degrees) % 360)

    def _warped(self, to_old_pixels: Matrix, size: tuple[int, int]) -> Pixels:
        # OpenCV counts from the middle of the first pixel.
        matrix = stretch(1, 1, -0.5, -0.5) @ to_old_pixels @ stretch(1, 1, 0.5, 0.5)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(self.pixels, matrix[:2], size, flags=flags, borderValue=(WHITE,)), np.uint8)

    def _slices(self, places: Boxes) -> list[tuple[slice, slice]]:
        height, width = self.pixels.shape
        boxes = np.minimum(np.maximum(move(places, self._inverse).round(), 0), (width, height) * 2).astype(int)
        return [(slice(top, bottom), slice(left, right)) for left, top, right, bottom in boxes.tolist()]
