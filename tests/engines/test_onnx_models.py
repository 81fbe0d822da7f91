"""Opening ONNX models."""

import os
import subprocess
import sys

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pdfassay.engines.onnx_models import open_session, quantised, rapidocr_model
from pdfassay.engines.recogniser import HEIGHT, MODEL

WATCHED_IMPORT = """
import os, sys
from pdfassay.engines.recogniser import knows

def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))

sys.addaudithook(watch)
knows("a")
"""


def test_the_model_in_8_bits_reads_as_the_original_does():
    picture = Image.new("L", (400, HEIGHT), 255)
    ImageDraw.Draw(picture).text((6, 4), "Hole 17 cut -4.75% Cu", font=ImageFont.load_default(34))
    batch = np.repeat((np.asarray(picture, np.float32) / 127.5 - 1)[None, None], 3, axis=1)
    path = rapidocr_model(MODEL)
    original, small = (open_session(model).run(None, {"x": batch})[0][0] for model in (path, quantised(path)))
    assert np.count_nonzero(original.argmax(axis=1)) > 15
    assert np.abs(original - small).max(axis=1).mean() < 0.03
    assert len(quantised(path)) < path.stat().st_size / 2


def test_telemetry_is_off_before_the_runtime_loads():
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    done = subprocess.run([sys.executable, "-c", WATCHED_IMPORT], env=environment, capture_output=True, text=True)
    assert done.stdout.split()[0] == "1"
