"""What the report's tests put in a corpus, and how they render and address its report."""

from urllib.parse import urlencode

from pdfassay.settings import load_settings
from pdfassay.workflow.jobs import run_job

MARKUP_NAME = '=<b id=injected>, "ä" #?&%20 $data'
MARKUP_TEXT = "</script><b id=injected>bold</b><!-- <script>"


def garbled(text):
    return text.replace("th", "tb").replace("m", "rn").replace("ed ", "cd ").replace("and", "aud")


def render(project, **settings):
    """The report alone, by default with images."""
    config = {"data": project.data, "results": project.results, "shards": 2} | settings
    run_job("render_report", "all", load_settings(config), 1)


def address(project, **parameters):
    return f"{(project.results / 'report' / 'index.html').as_uri()}#{urlencode(parameters)}"
