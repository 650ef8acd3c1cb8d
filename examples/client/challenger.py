"""From a folder of questions to a trial of every claim: python challenger.py FOLDER NAME"""

import sys

from humanpar.client import Client

WEEK = 7 * 24 * 3600

folder, name = sys.argv[1:]

with Client() as client:
    batch = client.questions.upload_batch(folder)
    pilot = client.pilots.start([question.id for question in batch.items])
    print("Send respondents to", client.invitations.issue(pilot.id, "respondent").link)

    # A pilot whose keys score every answer goes straight past this state.
    pilot = client.pilots.wait(pilot.id, until="grading", timeout=WEEK, progress=print)
    if pilot.state == "grading":
        print("Send graders to", client.invitations.issue(pilot.id, "grader").link)
        pilot = client.pilots.wait(pilot.id, timeout=WEEK, progress=print)
    for question in pilot.questions:
        print(f"{question.name}: {question.status}, with a mean of {question.human_mean}")

    viable = [question.question_id for question in pilot.questions if question.status == "viable"]
    challenge = client.challenges.compose(name, viable)
    client.challenges.wait(challenge.id, timeout=WEEK, progress=print)

    subjects = [each.id for each in client.subjects.list() if each.claim_id and not each.imported]
    print("Asked for trial", client.trials.request(challenge.id, subjects).id)
