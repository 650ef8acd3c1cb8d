"""Short ways through an adaptive trial."""


def offer(world, claim, challenge, by=None):
    body = {"challenge_id": challenge["id"], "subject_ids": [claim["subject_id"]]}
    return (by or world.challenger).post("/trials", **body, mode="adaptive")


def start(world, claim, **terms):
    """Returns its path."""
    started = world.operator.post("/adaptive-trials", subject_id=claim["subject_id"], **terms)
    return f"/adaptive-trials/{started['id']}"


def play(world, claim, **terms):
    return world.finish(start(world, claim, **terms), "closed")
