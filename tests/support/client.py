import time

import pytest


class User:
    """Somebody with a token. A call fails the test unless the service accepts it."""

    def __init__(self, http, token, organisation_id=None, account_id=None):
        self.http, self.token = http, token
        self.organisation_id, self.account_id = organisation_id, account_id

    def holding(self, token):
        return User(self.http, token)

    def send(self, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        url = path if path.startswith("/v1") else f"/v1{path}"
        return self.http.request(method, url, headers=headers, **options)

    def ok(self, method, path, **options):
        response = self.send(method, path, **options)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        is_image = response.headers["content-type"] == "image/png"
        return response.content if is_image else response.json()

    def get(self, path, **params):
        return self.ok("GET", path, params=params)

    def post(self, path, **body):
        return self.ok("POST", path, json=body)

    def put(self, path, **body):
        return self.ok("PUT", path, json=body)

    def patch(self, path, **body):
        return self.ok("PATCH", path, json=body)

    def all(self, path, **params):
        page = self.get(path, **params)
        rest = page["next_cursor"] and self.all(path, **params | {"cursor": page["next_cursor"]})
        return page["items"] + (rest or [])

    def refused(self, status, method, path, **options):
        """The words of the problem document that must come back."""
        response = self.send(method, path, **options)
        assert response.status_code == status, response.text
        assert response.headers["content-type"] == "application/problem+json"
        problem = response.json()
        assert problem["status"] == status
        assert problem["cause"].strip()
        assert problem["remedy"].strip()
        return problem["detail"]

    def wait(self, path, until):
        return eventually(lambda: self.get(path), until)

    def wait_for(self, path, *states):
        return self.wait(path, lambda resource: resource["state"] in states)


def eventually(look, until=bool, seconds=90):
    deadline = time.monotonic() + seconds
    while not until(seen := look()):
        if time.monotonic() > deadline:
            pytest.fail(f"It never happened. Last seen: {seen}")
        time.sleep(0.03)
    return seen
