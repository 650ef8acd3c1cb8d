"""The commands, in the protocol's order."""

import typer

from humanpar.cli.remote import (
    accounts,
    challenges,
    claims,
    corrections,
    insight,
    ledger,
    pilots,
    priors,
    questions,
    subjects,
    trials,
    webhooks,
)

menu = typer.Typer()
menu.add_typer(accounts.commands)
for group in (
    questions.commands,
    pilots.commands,
    pilots.invitations,
    challenges.commands,
    challenges.panels,
    subjects.commands,
    priors.runs,
    priors.assessments,
    claims.commands,
    trials.commands,
    trials.adaptive,
    corrections.contests,
    corrections.disputes,
    corrections.retirements,
    insight.commands,
    webhooks.commands,
    ledger.commands,
    accounts.organisations,
    accounts.tokens,
):
    menu.add_typer(group)
