"""From a manifest to an open claim: python lab.py MANIFEST NAME

The endpoint's API key, if it needs one, goes in SUBJECT_KEY.
"""

import os
import sys

from humanpar.client import Client

WEEK = 7 * 24 * 3600

manifest, name = sys.argv[1:]

with Client() as client:
    subject = client.subjects.register(name, manifest, credential=os.environ.get("SUBJECT_KEY"))
    for warning in subject.warnings:
        print("Warning:", warning)
    if fault := client.subjects.test(subject.id).fault:
        sys.exit(f"{subject.id} is not sealed, as its endpoint failed: {fault}")
    print("Sealed as", client.subjects.seal(subject.id).seal)

    run = client.baseline_runs.start(subject.id)
    run = client.baseline_runs.wait(run.id, timeout=WEEK, progress=print)
    for area in run.areas:
        print(f"{area.area}: {area.subject_mean} where people score {area.human_mean}")

    client.assessments.wait(subject.id, timeout=WEEK, progress=print)
    claim = client.claims.open(subject.id, request_cap=1000)
    print(f"Opened {claim.id} with a prior of {claim.prior:.1%}")
