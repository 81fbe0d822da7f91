"""A picture that knows where its pixels lie on the page, through every crop, turn and change of scale."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from pdfassay.arrays import Boxes
from pdfassay.ocr.components import find_rules, whiten
from pdfassay.ocr.records import Pixels

Matrix = NDArray[np.float64]

WHITE = 255
# Tesseract follows lines that are tilted by less than this many degrees, and turning a picture blurs it a little.
HARMLESS_SKEW = 1.0
FEWEST_BLOCKS = 12
QUARTER_TURNS = {1: Image.Transpose.ROTATE_90, 2: Image.Transpose.ROTATE_180, 3: Image.Transpose.ROTATE_270}


def rotation(degrees: float) -> Matrix:
    """Turns points clockwise, as seen on the page, about its top left corner."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def stretch(x: float, y: float, left: float = 0.0, top: float = 0.0) -> Matrix:
    return np.array([[x, 0, left], [0, y, top], [0, 0, 1]], float)


def move(boxes: Boxes, matrix: Matrix) -> Boxes:
    """The upright boxes around the boxes as the matrix moves them."""
    corners = boxes[:, [[0, 1], [2, 1], [0, 3], [2, 3]]] @ matrix[:2, :2].T + matrix[:2, 2]
    return np.hstack([corners.min(axis=1), corners.max(axis=1)]).astype(np.float32)


@dataclass(frozen=True, slots=True)
class Picture:
    """Places are in points, on the page turned back by `angle`: there, the lines of print are level."""

    image: Image.Image
    matrix: Matrix  # from pixels to places
    angle: float = 0.0

    @staticmethod
    def of(pixels: Pixels, scale: float, left: float = 0.0, top: float = 0.0) -> "Picture":
        return Picture(Image.fromarray(pixels), stretch(1 / scale, 1 / scale, left, top))

    @property
    def scale(self) -> float:
        """Pixels to the point, from top to bottom."""
        return 1 / float(np.hypot(*self.matrix[:2, 1]))

    def to_places(self, pixels: Boxes) -> Boxes:
        return move(pixels, self.matrix)

    def to_pixels(self, places: Boxes) -> Boxes:
        return move(places, np.linalg.inv(self.matrix))

    def from_page(self, boxes: Boxes) -> Boxes:
        return move(boxes, rotation(-self.angle))

    def cropped(self, place: Boxes) -> "Picture":
        left, top, right, bottom = self._whole_pixels(place)[0]
        image = self.image.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
        return Picture(image, self.matrix @ stretch(1, 1, left, top), self.angle)

    def scaled(self, x: float, y: float) -> "Picture":
        width, height = max(round(self.image.width * x), 1), max(round(self.image.height * y), 1)
        image = self.image.resize((width, height), Image.Resampling.BICUBIC if y > 1 else Image.Resampling.HAMMING)
        return Picture(image, self.matrix @ stretch(self.image.width / width, self.image.height / height), self.angle)

    def framed(self, margin: int) -> "Picture":
        image = Image.new("L", (self.image.width + 2 * margin, self.image.height + 2 * margin), WHITE)
        image.paste(self.image, (margin, margin))
        return Picture(image, self.matrix @ stretch(1, 1, -margin, -margin), self.angle)

    def without(self, places: Boxes) -> "Picture":
        image = self.image.copy()
        draw = ImageDraw.Draw(image)
        for box in self._whole_pixels(places):
            draw.rectangle(box, fill=WHITE)
        return Picture(image, self.matrix, self.angle)

    def only(self, places: Boxes) -> "Picture":
        image = Image.new("L", self.image.size, WHITE)
        for left, top, right, bottom in self._whole_pixels(places):
            image.paste(self.image.crop((left, top, right, bottom)), (left, top))
        return Picture(image, self.matrix, self.angle)

    def smoothed(self) -> "Picture":
        """A coarse image is drawn as square blocks, whose corners make a 3 of an 8. They are rounded off."""
        rows = np.asarray(self.image)[:: max(self.image.height // 100, 1)]
        steps = np.diff(np.flatnonzero((rows[:, 1:] != rows[:, :-1]).any(axis=0)))
        if len(steps) < FEWEST_BLOCKS or (steps == 1).mean() > 0.05:
            return self
        block = float(np.percentile(steps, 25))
        return Picture(self.image.filter(ImageFilter.GaussianBlur(0.4 * block)), self.matrix, self.angle)

    def cleaned(self, type_size: float) -> "Picture":
        """On white paper and without rules, which Tesseract reads as | and ], or joins to the digits beside them."""
        letter = type_size * self.scale
        image = Image.fromarray(whiten(np.asarray(self.image), max(round(2 * letter), 8))).copy()
        shrink = max(round(letter / 11), 1)
        rules = find_rules(np.asarray(image.reduce(shrink)), letter / shrink)
        if rules.any():
            size = (rules.shape[1] * shrink, rules.shape[0] * shrink)
            image.paste(WHITE, (0, 0, *size), Image.fromarray(rules).resize(size, Image.Resampling.NEAREST))
        return Picture(image, self.matrix, self.angle)

    def levelled(self, degrees: float) -> "Picture":
        """Undo a clockwise turn of the print."""
        quarters = round(degrees / 90)
        turn = degrees if abs(degrees - 90 * quarters) >= HARMLESS_SKEW else 90 * quarters
        if turn % 90:
            image = self.image.rotate(turn, Image.Resampling.BILINEAR, expand=True, fillcolor=WHITE)
        else:
            image = self.image.transpose(QUARTER_TURNS[quarters % 4]) if quarters % 4 else self.image
        from_middle = stretch(1, 1, -image.width / 2, -image.height / 2)
        to_old_pixels = stretch(1, 1, self.image.width / 2, self.image.height / 2) @ rotation(turn) @ from_middle
        return Picture(image, rotation(-degrees) @ self.matrix @ to_old_pixels, (self.angle + degrees) % 360)

    def _whole_pixels(self, places: Boxes) -> list[list[int]]:
        boxes = np.rint(self.to_pixels(places))
        whole: list[list[int]] = np.clip(boxes, 0, self.image.size * 2).astype(int).tolist()
        return whole
