from tests.support.shared import ROOT

EXAMPLE = ROOT / "examples" / "study"
QUESTIONS = "question,challenge,challenger,area,family,choices,image"
SCORES = "question,respondent,kind,score,count,phase,grader,answer"


def write_study(folder, questions, scores, settings=None):
    """A study from its rows, which follow the headers above and may stop short."""
    (folder / "questions.csv").write_text("\n".join([QUESTIONS, *questions]), encoding="utf-8")
    (folder / "scores.csv").write_text("\n".join([SCORES, *scores]), encoding="utf-8")
    if settings is not None:
        (folder / "study.yaml").write_text(settings, encoding="utf-8")
    return folder


def people(question, right=16, wrong=4, phase="pilot"):
    groups = (100, right), (0, wrong)
    return [f"{question},,human,{score},{count},{phase}" for score, count in groups if count]
