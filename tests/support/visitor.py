"""Pages without a browser, for checks on statuses, headers and cookies."""

import re

from tests.support.serving import http_client


class Visitor:
    def __init__(self, world, user=None):
        self.http = http_client(world.operator.http.base_url)
        if user:
            assert self.submit("/sign-in", token=user.token).status_code == 303

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()

    def get(self, path, **options):
        return self.http.get(path, **options)

    def csrf(self):
        return re.search(r'name="csrf" value="(\w+)"', self.get("/sign-in").text)[1]

    def submit(self, path, files=None, **fields):
        return self.http.post(path, data={"csrf": self.csrf(), **fields}, files=files)
