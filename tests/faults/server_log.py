"""A job that fails, or that loses a race and is tried again, shows only in the log."""


def failures_in(log):
    log.seek(0)
    lines = log.read().splitlines()
    assert any("The server is starting." in line for line in lines)
    return [line for line in lines if "Traceback" in line]
