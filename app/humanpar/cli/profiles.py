from typing import Annotated

import typer

from humanpar.cli.output import JsonFlag, note, print_json, reader_may_leave
from humanpar.cli.studies import PlotFile, StudyFolder, check_plot, read_records, write_plot

commands = typer.Typer()


@commands.command()
def profile(
    study: StudyFolder,
    subject: Annotated[str, typer.Option(metavar="NAME", help="The subject to profile.")],
    all_questions: Annotated[
        bool, typer.Option("--all-questions", help="Use every question, viable or not.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="For the sampler.")] = 0,
    plot: PlotFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Estimate a subject's gap from people in each area, and its rank among them."""
    from humanpar.cli.profile_report import print_profile
    from humanpar.insight.profile.profiling import Profiling

    check_plot(plot)
    title, records = read_records(study)
    profiling = Profiling(records, records.subject_named(subject), all_questions=all_questions)
    if profiling.has_evidence:
        note("Fitting. The first fit on a machine takes a minute more, to compile the model.")
    fitted = profiling.fit(seed)
    if plot and fitted.overall:
        from humanpar.studies.figures import format_of
        from humanpar.studies.profile_plot import plot_profile

        write_plot(plot, plot_profile(title, fitted, format_of(plot)))
    with reader_may_leave():
        if as_json:
            print_json({"study": title, **fitted.model_dump(mode="json")})
        elif fitted.overall:
            print_profile(title, fitted)
    if not fitted.overall:
        remedies = {
            "bad_fit": " Try another --seed. `humanpar compare` gives the plain gaps.",
            "no_evidence": "" if all_questions else " Try --all-questions.",
        }
        note(f"Error: {fitted.explanation}{remedies.get(fitted.outcome, '')}")
        raise typer.Exit(1)
