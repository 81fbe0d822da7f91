"""A test's own server, whose results are brought up to date only when the test says so."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from unittest.mock import patch

import requests
from runs import Project

from pdfassay.server.serving import serving
from pdfassay.server.session import Session, open_session


@dataclass
class Client:
    address: str

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.address + path, timeout=120, **options)

    def get(self, path, **query):
        response = self.request("GET", f"api/{path}", params=query)
        assert response.ok, response.text
        return response.json()

    def decide(self, action, document="scan", page=1, **more):
        seen = self.get("page", document=document, page=page)["row"]["fingerprint"]
        return self.request(
            "POST", f"api/{action}", json={"document": document, "page": page, "fingerprint": seen} | more
        )

    def correct(self, old, new, document="scan", page=1, last=False):
        text = self.get("page", document=document, page=page)["text"]
        start = text.rindex(old) if last else text.index(old)
        return self.decide("correct", document, page, range=[start, start + len(old)], old=old, new=new)

    def undo(self):
        return self.request("POST", "api/undo", json={})


@dataclass
class Live(Client):
    project: Project
    session: Session
    runs: list = field(default_factory=list)


@contextmanager
def live_report(project):
    runs = []

    def update(settings):
        runs.append(settings)
        project.run_here()

    with (
        patch.object(Session, "keep_up_to_date"),
        open_session(project.results, update) as session,
        serving(session) as address,
    ):
        yield Live(address, project, session, runs)
