"""Preparing a picture for the readers: smooth, dark on light, on white paper and without rules."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import grow
from pdfassay.ocr.components import find_blots, find_rules, whiten
from pdfassay.ocr.picture import WHITE, Picture
from pdfassay.ocr.records import Pixels

FEWEST_BLOCKS = 12
# Upright rules are looked for where letters are so many pixels high. Over so many letters, this share of a rule shows.
RULE_LETTER, RULE_PIECE, RULE_FILL = 12, 8, 0.92
FAINTEST_RIDGE = 0.06
DARK = 140
# Dark bars are looked for in a picture so many times smaller, where the print on them melts into them.
SHRINK = 8
# A bar is at least this many of those pixels high, and fills this share of its box.
LOWEST_BAR, FILL = 4, 0.7
# Print is lighter than its bar by this much, and covers between these shares of it.
CONTRAST, LEAST_PRINT, MOST_PRINT = 80, 0.01, 0.4


def smoothed(picture: Picture) -> Picture:
    """MuPDF draws a coarse image as square blocks, whose corners make a 3 of an 8. They are interpolated instead."""
    columns, rows = _block_middles(picture.pixels), _block_middles(picture.pixels.T)
    if columns is None or rows is None:
        return picture
    pixels = cv2.resize(
        picture.pixels[np.ix_(rows, columns)], picture.pixels.shape[::-1], interpolation=cv2.INTER_CUBIC
    )
    return replace(picture, pixels=np.asarray(pixels, np.uint8))


def cleaned(picture: Picture, type_size: float) -> Picture:
    """On white paper and without rules, which are read as | and ], or joined to the digits beside them."""
    letter = type_size * picture.scale
    white = replace(picture, pixels=whiten(picture.pixels, max(round(2 * letter), 8)))
    shrink = max(round(letter / 11), 1)
    rules = find_rules(white.scaled(1 / shrink, 1 / shrink).pixels, letter / shrink)
    if not rules.any():
        return white
    erased = cv2.resize(rules * np.uint8(WHITE), white.pixels.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    return replace(white, pixels=np.maximum(white.pixels, np.asarray(erased, np.uint8)))


def upright_rules(picture: Picture, type_size: float) -> Boxes:
    """The rules that part a table's columns, faint or broken ones too, in pieces so short that a tilt does not show."""
    factor = RULE_LETTER / (type_size * picture.scale)
    small = picture.scaled(factor, factor)
    # A rule is darker than the paper on both sides of it, in nearly every row.
    ridges = cv2.morphologyEx(small.pixels, cv2.MORPH_BLACKHAT, np.ones((1, RULE_LETTER // 2 + 1), np.uint8))
    dark = (ridges > FAINTEST_RIDGE * np.median(small.pixels[::5, ::5])).astype(np.uint8) * np.uint8(WHITE)
    along = cv2.blur(cv2.dilate(dark, np.ones((1, 2), np.uint8)), (1, RULE_PIECE * RULE_LETTER)) > RULE_FILL * WHITE
    # Digits that stand one under another look like a short rule.
    along = cv2.morphologyEx(along.view(np.uint8), cv2.MORPH_OPEN, np.ones((2 * RULE_LETTER, 1), np.uint8)) > 0
    along[:: 2 * RULE_LETTER] = False
    return grow(small.to_places(find_blots(along)[0]), 0, RULE_PIECE * type_size / 3)


def dark_on_light(picture: Picture) -> Picture:
    """Invert a whole negative or a dark slide, and dark bars such as the head of a table."""
    small = picture.scaled(1 / SHRINK, 1 / SHRINK).pixels
    height, width = picture.pixels.shape
    if (small < DARK).mean() > 0.6 and is_negative(
        picture.pixels[height // 10 : -height // 10 : 3, width // 10 : -width // 10 : 3]
    ):
        return replace(picture, pixels=WHITE - picture.pixels)
    blots, areas = find_blots(small < DARK)
    widths, heights = (blots[:, 2:] - blots[:, :2]).T
    bars = blots[(heights >= LOWEST_BAR) & (widths >= 2 * heights) & (areas >= FILL * widths * heights)]
    pixels, inset = picture.pixels.copy() if len(bars) else picture.pixels, SHRINK // 2
    for left, top, right, bottom in (bars * SHRINK).astype(int).tolist():
        inner = slice(top + inset, min(bottom, height) - inset), slice(left + inset, min(right, width) - inset)
        bar = pixels[inner].astype(np.float32)
        ground = float(np.median(bar))
        has_even_edge = (np.abs(bar[[0, -1]] - ground) < CONTRAST / 2).mean() > 0.85
        if has_even_edge and LEAST_PRINT < (bar > ground + CONTRAST).mean() < MOST_PRINT:
            pixels[max(top - inset, 0) : bottom + inset, max(left - inset, 0) : right + inset] = WHITE
            pixels[inner] = np.clip((WHITE - bar) * (WHITE / (WHITE - ground)), 0, WHITE)
    return replace(picture, pixels=pixels)


def is_negative(pixels: Pixels) -> bool:
    """Whether most of a picture is evenly dark, and a little is much lighter."""
    darkest, ground, lightest = np.percentile(pixels, (1, 60, 99.8)) if pixels.size else (WHITE,) * 3
    return bool(ground < DARK and lightest - ground > 2 * (ground - darkest) + 20)


def _block_middles(pixels: Pixels) -> NDArray[np.intp] | None:
    """One column of each run of equal columns, or None where the picture is not made of such blocks."""
    rows = pixels[:: max(len(pixels) // 300, 1)]
    edges = np.flatnonzero((rows[:, 1:] != rows[:, :-1]).any(axis=0)) + 1
    steps = np.diff(edges)
    if len(steps) < FEWEST_BLOCKS or (steps == 1).mean() > 0.05:
        return None
    block = steps[steps <= np.percentile(steps, 25) + 1].mean()
    # Bare paper shows no edges, so a long run is divided evenly.
    edges = np.concatenate([[0], edges, [pixels.shape[1]]])
    counted = np.concatenate([[0], np.maximum(np.rint(np.diff(edges) / block), 1).cumsum()])
    return np.interp(np.arange(counted[-1]) + 0.5, counted, edges).astype(np.intp)
