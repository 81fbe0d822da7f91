"""Putting an anchor's claims to the page image, and what the answers make of its verdict."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pdfassay.anchors.claims import Claim, Need
from pdfassay.anchors.explanations import add_reason
from pdfassay.anchors.records import ImageCheck
from pdfassay.anchors.verdicts import Verdict
from pdfassay.errors import DocumentError, MissingToolError
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job
from pdfassay.text.normalise import fold_text
from pdfassay.text.quantities import UNITS, find_quantities, numbers_in

# The probability that the print must give a number which our own text contradicts or doubts.
PROOF = 0.95
# A task opens its PDF once. Small tasks share out one long document, and lose little to a crash.
_CLAIMS_PER_TASK = 50
# In heights of a box: how far along its line the print is looked for, and how much of the line is read first.
_SHIFTS, _LINE_MARGIN = (0.5, -0.5, 1.0, -1.0, 1.5, -1.5, 2.0, -2.0), 4
_NEIGHBOUR_CHARACTERS = 2
_TYPESET = (Need.NOTHING, Need.NO_CONTRADICTION)
_OUTER_MARKS = "\"'()[].,;:!?"


class ImageResult(NamedTuple):
    check: ImageCheck
    reading: str | None = None  # the likeliest, whether it agrees or not
    error: str | None = None


Images = Mapping[Claim, ImageResult]


def check_claims(job: Job, claims: Iterable[Claim], documents: Mapping[str, Document]) -> dict[Claim, ImageResult]:
    """Look at the image of each claim, in the job's workers."""
    results: dict[Claim, ImageResult] = {}
    pending: dict[str, list[Claim]] = defaultdict(list)
    for claim in sorted(dict.fromkeys(claims), key=lambda claim: claim.place):
        if job.settings.quality == "fast":
            results[claim] = ImageResult("skipped", error="quality=fast reads no images.")
        elif claim.box is None:
            results[claim] = ImageResult("failed", error="its place on the page is not known.")
        else:
            pending[claim.document].append(claim)
    tasks = [
        (job, documents[name], own[start : start + _CLAIMS_PER_TASK])
        for name, own in pending.items()
        for start in range(0, len(own), _CLAIMS_PER_TASK)
    ]
    done = job.workers.map(_check_all, tasks, timeout=job.settings.timeout, memory_mb=job.settings.max_memory_mb)
    for (*_, own), task in zip(tasks, done, strict=True):
        try:
            results.update(zip(own, task.result(), strict=True))
        except (DocumentError, MissingToolError) as error:
            results.update(dict.fromkeys(own, ImageResult("failed", error=str(error))))
    return results


def settle(verdict: Verdict, images: Images) -> Verdict:
    """The final verdict. `images` must have every claim that the status depends on."""
    failures = [failure for claim in verdict.deciding_claims if (failure := _failure(claim, images[claim]))]
    if failures and verdict.otherwise:
        add_reason(verdict.otherwise.check, failures[0])
        return settle(verdict.otherwise, images)
    if failures:
        verdict.check.status = "damaged"
        add_reason(verdict.check, " ".join(dict.fromkeys(failures)))
    elif slips := [claim for claim in verdict.deciding_claims if claim.is_slip]:
        verdict.check.differences = "; ".join(f"“{claim.quoted}” → “{claim.served}”" for claim in slips)
        wrong = ", ".join(f"“{claim.served}” for “{claim.quoted}”" for claim in slips)
        add_reason(verdict.check, f"The page image agrees with the quote. Our text is wrong: it has {wrong}.")
    return verdict


def describe_result(claim: Claim, image: ImageResult) -> str | None:
    """In plain words, why the image does not bear a claim out."""
    if image.check == "agrees":
        return None
    if image.error:
        return f"“{claim.quoted}” could not be checked against the page image: {image.error}"
    if image.check == "disagrees":
        return f"The page image shows “{image.reading}”, not “{claim.quoted}”."
    return f"The page image does not clearly show “{claim.quoted}”."


def _failure(claim: Claim, image: ImageResult) -> str | None:
    is_tolerated = claim.need is Need.NO_CONTRADICTION and image.check != "disagrees"
    return None if is_tolerated else describe_result(claim, image)


def _check_all(job: Job, document: Document, claims: list[Claim]) -> list[ImageResult]:
    return [_check(job, document, claim) for claim in claims]


def _check(job: Job, document: Document, claim: Claim) -> ImageResult:
    # Only workers load the OCR engines.
    from pdfassay.ocr.print_check import weigh

    assert claim.box is not None
    left, top, right, bottom = claim.box
    height, rivals = bottom - top, list(dict.fromkeys([claim.quoted, *claim.alternatives, claim.served]))

    def look(shift: float = 0, margin: float = 0) -> ImageResult:
        box = left + (shift - margin) * height, top, right + (shift + margin) * height, bottom
        seen = weigh(job, document, claim.place.page, box, rivals, claim.language)
        least = job.settings.figure_confidence / 100
        return judge_reading(claim, seen.probabilities[0], seen.reading, seen.reading_probability, least)

    result = look()
    if result.check == "agrees" or claim.neighbours is None:
        return result
    # The box may have missed the words. If the line shows them between their neighbours, look for them along it.
    before, after = claim.neighbours
    in_context = before[-_NEIGHBOUR_CHARACTERS:] + claim.quoted + after[:_NEIGHBOUR_CHARACTERS]
    if _closed_up(in_context).casefold() not in _closed_up(look(margin=_LINE_MARGIN).reading or "").casefold():
        return result
    return next((moved for moved in map(look, _SHIFTS) if moved.check == "agrees"), ImageResult("unsure"))


def _closed_up(text: str) -> str:
    return "".join(fold_text(text).split())


def judge_reading(
    claim: Claim, probability: float, reading: str, reading_probability: float, least: float
) -> ImageResult:
    """What the image says, from the probabilities of the quoted words and of the likeliest reading."""
    is_disputed_number = claim.need is Need.PROOF and any(map(str.isdigit, claim.quoted + claim.served))
    if probability >= (max(least, PROOF) if is_disputed_number else least):
        return ImageResult("agrees" if not claim.is_slip or _shows_the_slip(claim, reading) else "unsure", reading)
    # Against typeset text, a misread letter or comma of the reader's own must not count.
    differs = claim.need not in _TYPESET or _quantities(reading) not in ([], _quantities(claim.quoted))
    is_contrary = reading_probability >= least and probability < 1 - PROOF and differs
    return ImageResult("disagrees" if is_contrary else "unsure", reading or None)


def _quantities(text: str) -> list[tuple[str, str, str]]:
    """The bound, the number and the known unit of each."""
    return [
        (found.bound, found.number.replace(",", "."), UNITS.get(found.unit.casefold(), ""))
        for found in find_quantities(text)
    ]


def _shows_the_slip(claim: Claim, reading: str) -> bool:
    """The probabilities ignore case, spaces and outer punctuation, so those must be seen in the reading itself."""
    quoted, served, seen = map(_closed_up, (claim.quoted, claim.served, reading))
    if numbers_in(reading) != numbers_in(claim.quoted):
        return False
    if quoted.casefold() == served.casefold():
        return fold_text(reading).split() == claim.quoted.split()
    if quoted.strip(_OUTER_MARKS).casefold() == served.strip(_OUTER_MARKS).casefold():
        return seen == quoted
    return seen.strip(_OUTER_MARKS) == quoted.strip(_OUTER_MARKS)
