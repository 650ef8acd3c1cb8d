"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "grading_queues",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("owner_id", sa.Text(), nullable=False),
        sa.Column("when_done", sa.String(40), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("graders", sa.Integer(), nullable=False),
        sa.Column("interested", sa.JSON(), nullable=False),
        sa.Column("new_graders", sa.Boolean(), nullable=False),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("opened_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_grading_queues"),
    )
    op.create_table(
        "heartbeats",
        sa.Column("worker_id", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("worker_id", name="pk_heartbeats"),
    )
    op.create_table(
        "imported_studies",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("claim_ids", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_imported_studies"),
    )
    op.create_table(
        "key_check",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("key_id", sa.Text(), nullable=False),
        sa.Column("rotating", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_key_check"),
    )
    op.create_table(
        "ledger",
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("hashes", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("position", name="pk_ledger"),
    )
    op.create_index("ix_ledger_event", "ledger", ["event"])
    op.create_table(
        "organisations",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("folded_name", sa.Text(), nullable=False),
        sa.Column("affiliations", sa.JSON(), nullable=False),
        sa.Column("hosts", sa.JSON(), nullable=False),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_organisations"),
        sa.UniqueConstraint("folded_name", name="uq_organisations_folded_name"),
    )
    op.create_table(
        "owed_scrubs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_owed_scrubs"),
    )
    op.create_table(
        "policies",
        sa.Column("ledger_index", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("policy", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("ledger_index", name="pk_policies"),
    )
    op.create_table(
        "replays",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("request_digest", sa.Text(), nullable=False),
        sa.Column("reply", sa.LargeBinary(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_replays"),
    )
    op.create_index("ix_replays_expires_at", "replays", ["expires_at"])
    op.create_table(
        "retirements",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("leaked_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("corrections", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_retirements"),
    )
    op.create_table(
        "samples",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("owner_id", sa.Text(), nullable=False),
        sa.Column("when_full", sa.String(40), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("max_answer_length", sa.Integer(), nullable=False),
        sa.Column("exclusions", sa.JSON(), nullable=False),
        sa.Column("full", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_samples"),
    )
    op.create_table(
        "accounts",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("organisation_id", sa.Text(), nullable=False),
        sa.Column("name", sa.LargeBinary(), nullable=False),
        sa.Column("email", sa.LargeBinary(), nullable=True),
        sa.Column("identity_digest", sa.Text(), nullable=True),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("erased", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["organisation_id"], ["organisations.id"], name="fk_accounts_organisation_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_accounts"),
    )
    op.create_index("ix_accounts_identity_digest", "accounts", ["identity_digest"])
    op.create_table(
        "challenges",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("organisation_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("screened", sa.Boolean(), nullable=False),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("decided_by_organisation_id", sa.Text(), nullable=True),
        sa.Column("refusal_reason", sa.Text(), nullable=True),
        sa.Column("imported", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["decided_by_organisation_id"],
            ["organisations.id"],
            name="fk_challenges_decided_by_organisation_id",
        ),
        sa.ForeignKeyConstraint(
            ["organisation_id"], ["organisations.id"], name="fk_challenges_organisation_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_challenges"),
    )
    op.create_index("ix_challenges_organisation_id", "challenges", ["organisation_id"])
    op.create_table(
        "lobbies",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("owner_id", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("briefs", sa.JSON(), nullable=False),
        sa.Column("interested", sa.JSON(), nullable=False),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_lobbies"),
        sa.UniqueConstraint("owner_id", name="uq_lobbies_owner_id"),
    )
    op.create_table(
        "invitations",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("organisation_id", sa.Text(), nullable=False),
        sa.Column("issued_as_challenger", sa.Boolean(), nullable=False),
        sa.Column("role", sa.String(40), nullable=False),
        sa.Column("sample_id", sa.Text(), nullable=True),
        sa.Column("queue_id", sa.Text(), nullable=True),
        sa.Column("lobby_id", sa.Text(), nullable=True),
        sa.Column("secret_hash", sa.Text(), nullable=False),
        sa.Column("max_people", sa.Integer(), nullable=True),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("flow", sa.LargeBinary(), nullable=False),
        sa.Column("revoked_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["organisation_id"], ["organisations.id"], name="fk_invitations_organisation_id"
        ),
        sa.ForeignKeyConstraint(
            ["queue_id"], ["grading_queues.id"], name="fk_invitations_queue_id"
        ),
        sa.ForeignKeyConstraint(["sample_id"], ["samples.id"], name="fk_invitations_sample_id"),
        sa.ForeignKeyConstraint(["lobby_id"], ["lobbies.id"], name="fk_invitations_lobby_id"),
        sa.PrimaryKeyConstraint("id", name="pk_invitations"),
        sa.UniqueConstraint("secret_hash", name="uq_invitations_secret_hash"),
    )
    op.create_index("ix_invitations_organisation_id", "invitations", ["organisation_id"])
    op.create_table(
        "people",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("organisation_id", sa.Text(), nullable=True),
        sa.Column("erased", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["organisation_id"], ["organisations.id"], name="fk_people_organisation_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_people"),
    )
    op.create_table(
        "pilots",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("organisation_id", sa.Text(), nullable=False),
        sa.Column("sample_id", sa.Text(), nullable=False),
        sa.Column("queue_id", sa.Text(), nullable=False),
        sa.Column("policy", sa.JSON(), nullable=False),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("extended", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["organisation_id"], ["organisations.id"], name="fk_pilots_organisation_id"
        ),
        sa.ForeignKeyConstraint(["queue_id"], ["grading_queues.id"], name="fk_pilots_queue_id"),
        sa.ForeignKeyConstraint(["sample_id"], ["samples.id"], name="fk_pilots_sample_id"),
        sa.PrimaryKeyConstraint("id", name="pk_pilots"),
    )
    op.create_index("ix_pilots_organisation_id", "pilots", ["organisation_id"])
    op.create_table(
        "questions",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("organisation_id", sa.Text(), nullable=False),
        sa.Column("origin_id", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("name", sa.LargeBinary(), nullable=False),
        sa.Column("area", sa.Text(), nullable=False),
        sa.Column("family", sa.LargeBinary(), nullable=True),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("rubric", sa.LargeBinary(), nullable=True),
        sa.Column("choices", sa.Integer(), nullable=True),
        sa.Column("page_digest", sa.Text(), nullable=True),
        sa.Column("warnings", sa.LargeBinary(), nullable=False),
        sa.Column("salt", sa.LargeBinary(), nullable=False),
        sa.Column("image_commitment", sa.Text(), nullable=True),
        sa.Column("rubric_commitment", sa.Text(), nullable=True),
        sa.Column("status", sa.String(40), nullable=False),
        sa.Column("visibility", sa.String(40), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.Column("pilot_id", sa.Text(), nullable=True),
        sa.Column("policy", sa.JSON(), nullable=True),
        sa.Column("viability", sa.JSON(), nullable=True),
        sa.Column("strength", sa.JSON(), nullable=True),
        sa.Column("with_excluded", sa.JSON(), nullable=True),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("imported", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["organisation_id"], ["organisations.id"], name="fk_questions_organisation_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_questions"),
        sa.UniqueConstraint("origin_id", "version", name="uq_questions_origin_id_version"),
    )
    op.create_index("ix_questions_organisation_id", "questions", ["organisation_id"])
    op.create_index("ix_questions_page_digest", "questions", ["page_digest"])
    op.create_index("ix_questions_visibility", "questions", ["visibility"])
    op.create_table(
        "subjects",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("lab_id", sa.Text(), nullable=False),
        sa.Column("developer_id", sa.Text(), nullable=False),
        sa.Column("manifest", sa.JSON(), nullable=True),
        sa.Column("seal", sa.Text(), nullable=True),
        sa.Column("sealed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("seal_broken_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("reported_model", sa.LargeBinary(), nullable=True),
        sa.Column("custody", sa.String(40), nullable=False),
        sa.Column("credential", sa.LargeBinary(), nullable=True),
        sa.Column("concurrency", sa.Integer(), nullable=False),
        sa.Column("requests_per_minute", sa.Double(), nullable=True),
        sa.Column("last_request_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("held_until", sa.DateTime(timezone=True), nullable=True),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("imported", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["developer_id"], ["organisations.id"], name="fk_subjects_developer_id"
        ),
        sa.ForeignKeyConstraint(["lab_id"], ["organisations.id"], name="fk_subjects_lab_id"),
        sa.PrimaryKeyConstraint("id", name="pk_subjects"),
    )
    op.create_index("ix_subjects_developer_id", "subjects", ["developer_id"])
    op.create_index("ix_subjects_lab_id", "subjects", ["lab_id"])
    op.create_table(
        "assessments",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("subject_id", sa.Text(), nullable=False),
        sa.Column("account_id", sa.Text(), nullable=False),
        sa.Column("organisation_id", sa.Text(), nullable=False),
        sa.Column("points", sa.JSON(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("reasons", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_assessments_account_id"),
        sa.ForeignKeyConstraint(
            ["organisation_id"], ["organisations.id"], name="fk_assessments_organisation_id"
        ),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_assessments_subject_id"),
        sa.PrimaryKeyConstraint("id", name="pk_assessments"),
        sa.UniqueConstraint(
            "subject_id", "account_id", name="uq_assessments_subject_id_account_id"
        ),
    )
    op.create_table(
        "attendances",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("sample_id", sa.Text(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("answered", sa.Integer(), nullable=False),
        sa.Column("checks", sa.Integer(), nullable=False),
        sa.Column("failed_checks", sa.Integer(), nullable=False),
        sa.Column("pasted_answers", sa.Integer(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("excluded", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_attendances_person_id"),
        sa.ForeignKeyConstraint(["sample_id"], ["samples.id"], name="fk_attendances_sample_id"),
        sa.PrimaryKeyConstraint("id", name="pk_attendances"),
        sa.UniqueConstraint("sample_id", "person_id", name="uq_attendances_sample_id_person_id"),
    )
    op.create_table(
        "challenge_questions",
        sa.Column("challenge_id", sa.Text(), nullable=False),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("family", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["challenge_id"], ["challenges.id"], name="fk_challenge_questions_challenge_id"
        ),
        sa.ForeignKeyConstraint(
            ["question_id"], ["questions.id"], name="fk_challenge_questions_question_id"
        ),
        sa.PrimaryKeyConstraint("challenge_id", "question_id", name="pk_challenge_questions"),
    )
    op.create_index("ix_challenge_questions_question_id", "challenge_questions", ["question_id"])
    op.create_table(
        "claims",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("subject_id", sa.Text(), nullable=False),
        sa.Column("model_version", sa.Integer(), nullable=False),
        sa.Column("policy", sa.JSON(), nullable=False),
        sa.Column("prior", sa.Double(), nullable=False),
        sa.Column("prior_basis", sa.JSON(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("request_cap", sa.Integer(), nullable=False),
        sa.Column("requests_reserved", sa.Integer(), nullable=False),
        sa.Column("entries", sa.Integer(), nullable=False),
        sa.Column("log_ratios", sa.JSON(), nullable=True),
        sa.Column("caveats", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_claims_subject_id"),
        sa.PrimaryKeyConstraint("id", name="pk_claims"),
        sa.UniqueConstraint("subject_id", name="uq_claims_subject_id"),
    )
    op.create_table(
        "contests",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("challenge_id", sa.Text(), nullable=False),
        sa.Column("organisation_id", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("decline_reason", sa.Text(), nullable=True),
        sa.Column("of", sa.String(40), nullable=True),
        sa.Column("population", sa.Text(), nullable=True),
        sa.Column("question_ids", sa.JSON(), nullable=False),
        sa.Column("sample_id", sa.Text(), nullable=True),
        sa.Column("queue_id", sa.Text(), nullable=True),
        sa.Column("findings", sa.JSON(), nullable=True),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["challenge_id"], ["challenges.id"], name="fk_contests_challenge_id"
        ),
        sa.ForeignKeyConstraint(
            ["organisation_id"], ["organisations.id"], name="fk_contests_organisation_id"
        ),
        sa.ForeignKeyConstraint(["queue_id"], ["grading_queues.id"], name="fk_contests_queue_id"),
        sa.ForeignKeyConstraint(["sample_id"], ["samples.id"], name="fk_contests_sample_id"),
        sa.PrimaryKeyConstraint("id", name="pk_contests"),
    )
    op.create_index("ix_contests_challenge_id", "contests", ["challenge_id"])
    op.create_table(
        "declared_priors",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("subject_id", sa.Text(), nullable=False),
        sa.Column("organisation_id", sa.Text(), nullable=False),
        sa.Column("prior", sa.Double(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["organisation_id"], ["organisations.id"], name="fk_declared_priors_organisation_id"
        ),
        sa.ForeignKeyConstraint(
            ["subject_id"], ["subjects.id"], name="fk_declared_priors_subject_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_declared_priors"),
        sa.UniqueConstraint("subject_id", name="uq_declared_priors_subject_id"),
    )
    op.create_table(
        "exposures",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("origin_id", sa.Text(), nullable=False),
        sa.Column("kind", sa.String(40), nullable=False),
        sa.Column("organisation_id", sa.Text(), nullable=True),
        sa.Column("subject_id", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["organisation_id"], ["organisations.id"], name="fk_exposures_organisation_id"
        ),
        sa.ForeignKeyConstraint(["question_id"], ["questions.id"], name="fk_exposures_question_id"),
        sa.PrimaryKeyConstraint("id", name="pk_exposures"),
    )
    op.create_index("ix_exposures_origin_id", "exposures", ["origin_id"])
    op.create_table(
        "fingerprints",
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["question_id"], ["questions.id"], name="fk_fingerprints_question_id"
        ),
        sa.PrimaryKeyConstraint("question_id", name="pk_fingerprints"),
        sa.UniqueConstraint("number", name="uq_fingerprints_number"),
    )
    op.create_table(
        "identities",
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("screenings", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_identities_person_id"),
        sa.PrimaryKeyConstraint("person_id", name="pk_identities"),
        sa.UniqueConstraint("digest", name="uq_identities_digest"),
    )
    op.create_table(
        "matches",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("original_id", sa.Text(), nullable=False),
        sa.Column("dismissed_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["original_id"], ["questions.id"], name="fk_matches_original_id"),
        sa.ForeignKeyConstraint(["question_id"], ["questions.id"], name="fk_matches_question_id"),
        sa.PrimaryKeyConstraint("id", name="pk_matches"),
        sa.UniqueConstraint(
            "question_id", "original_id", name="uq_matches_question_id_original_id"
        ),
    )
    op.create_table(
        "meetings",
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("origin_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_meetings_person_id"),
        sa.PrimaryKeyConstraint("person_id", "origin_id", name="pk_meetings"),
    )
    op.create_table(
        "pages",
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("png", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["question_id"], ["questions.id"], name="fk_pages_question_id"),
        sa.PrimaryKeyConstraint("question_id", name="pk_pages"),
    )
    op.create_table(
        "panels",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("challenge_id", sa.Text(), nullable=False),
        sa.Column("sample_id", sa.Text(), nullable=False),
        sa.Column("policy", sa.JSON(), nullable=False),
        sa.Column("complete", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["challenge_id"], ["challenges.id"], name="fk_panels_challenge_id"),
        sa.ForeignKeyConstraint(["sample_id"], ["samples.id"], name="fk_panels_sample_id"),
        sa.PrimaryKeyConstraint("id", name="pk_panels"),
        sa.UniqueConstraint("challenge_id", name="uq_panels_challenge_id"),
    )
    op.create_table(
        "participants",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("invitation_id", sa.Text(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("secret_hash", sa.Text(), nullable=True),
        sa.Column("screened_out", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["invitation_id"], ["invitations.id"], name="fk_participants_invitation_id"
        ),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_participants_person_id"),
        sa.PrimaryKeyConstraint("id", name="pk_participants"),
        sa.UniqueConstraint(
            "invitation_id", "person_id", name="uq_participants_invitation_id_person_id"
        ),
        sa.UniqueConstraint("secret_hash", name="uq_participants_secret_hash"),
    )
    op.create_table(
        "places",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("sample_id", sa.Text(), nullable=False),
        sa.Column("question_id", sa.Text(), nullable=True),
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("answered", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_places_person_id"),
        sa.ForeignKeyConstraint(["question_id"], ["questions.id"], name="fk_places_question_id"),
        sa.ForeignKeyConstraint(["sample_id"], ["samples.id"], name="fk_places_sample_id"),
        sa.PrimaryKeyConstraint("id", name="pk_places"),
    )
    op.create_index("ix_places_person_id_sample_id", "places", ["person_id", "sample_id"])
    op.create_index(
        "ix_places_sample_id_question_id_answered",
        "places",
        ["sample_id", "question_id", "answered"],
    )
    op.create_table(
        "quotas",
        sa.Column("sample_id", sa.Text(), nullable=False),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("needed", sa.Integer(), nullable=False),
        sa.Column("answered", sa.Integer(), nullable=False),
        sa.Column("dropped", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["question_id"], ["questions.id"], name="fk_quotas_question_id"),
        sa.ForeignKeyConstraint(["sample_id"], ["samples.id"], name="fk_quotas_sample_id"),
        sa.PrimaryKeyConstraint("sample_id", "question_id", name="pk_quotas"),
    )
    op.create_index("ix_quotas_question_id", "quotas", ["question_id"])
    op.create_table(
        "retired_questions",
        sa.Column("retirement_id", sa.Text(), nullable=False),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["question_id"], ["questions.id"], name="fk_retired_questions_question_id"
        ),
        sa.ForeignKeyConstraint(
            ["retirement_id"], ["retirements.id"], name="fk_retired_questions_retirement_id"
        ),
        sa.PrimaryKeyConstraint("retirement_id", "question_id", name="pk_retired_questions"),
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("subject_id", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.Text(), nullable=False),
        sa.Column("when_stopped", sa.String(40), nullable=False),
        sa.Column("max_answer_length", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("pause_reason", sa.Text(), nullable=True),
        sa.Column("seal_warning", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_runs_subject_id"),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
    )
    op.create_index("ix_runs_state", "runs", ["state"])
    op.create_index("ix_runs_subject_id", "runs", ["subject_id"])
    op.create_table(
        "tokens",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("account_id", sa.Text(), nullable=False),
        sa.Column("label", sa.LargeBinary(), nullable=False),
        sa.Column("secret_hash", sa.Text(), nullable=False),
        sa.Column("revoked_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_tokens_account_id"),
        sa.PrimaryKeyConstraint("id", name="pk_tokens"),
        sa.UniqueConstraint("secret_hash", name="uq_tokens_secret_hash"),
    )
    op.create_index("ix_tokens_account_id", "tokens", ["account_id"])
    op.create_table(
        "turns",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("holder", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_turns_subject_id"),
        sa.PrimaryKeyConstraint("id", name="pk_turns"),
    )
    op.create_index("ix_turns_subject_id", "turns", ["subject_id"])
    op.create_table(
        "answers",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("sample_id", sa.Text(), nullable=True),
        sa.Column("person_id", sa.Text(), nullable=True),
        sa.Column("run_id", sa.Text(), nullable=True),
        sa.Column("raw", sa.LargeBinary(), nullable=True),
        sa.Column("text", sa.LargeBinary(), nullable=True),
        sa.Column("flags", sa.JSON(), nullable=False),
        sa.Column("key_score", sa.Double(), nullable=True),
        sa.Column("seconds", sa.Double(), nullable=True),
        sa.Column("pasted", sa.Boolean(), nullable=False),
        sa.Column("excluded", sa.Boolean(), nullable=False),
        sa.Column("erased", sa.Boolean(), nullable=False),
        sa.Column("reported_model", sa.LargeBinary(), nullable=True),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_answers_person_id"),
        sa.ForeignKeyConstraint(["question_id"], ["questions.id"], name="fk_answers_question_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_answers_run_id"),
        sa.ForeignKeyConstraint(["sample_id"], ["samples.id"], name="fk_answers_sample_id"),
        sa.PrimaryKeyConstraint("id", name="pk_answers"),
    )
    op.create_index("ix_answers_person_id", "answers", ["person_id"])
    op.create_index("ix_answers_run_id_question_id", "answers", ["run_id", "question_id"])
    op.create_index("ix_answers_sample_id_question_id", "answers", ["sample_id", "question_id"])
    op.create_table(
        "baseline_runs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("subject_id", sa.Text(), nullable=False),
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.Column("queue_id", sa.Text(), nullable=False),
        sa.Column("policy", sa.JSON(), nullable=False),
        sa.Column("yardsticks", sa.JSON(), nullable=False),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("deadline", sa.DateTime(timezone=True), nullable=False),
        sa.Column("evidence", sa.JSON(), nullable=False),
        sa.Column("objective", sa.Double(), nullable=True),
        sa.Column("caveats", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["queue_id"], ["grading_queues.id"], name="fk_baseline_runs_queue_id"
        ),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_baseline_runs_run_id"),
        sa.ForeignKeyConstraint(
            ["subject_id"], ["subjects.id"], name="fk_baseline_runs_subject_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_baseline_runs"),
        sa.UniqueConstraint("subject_id", name="uq_baseline_runs_subject_id"),
    )
    op.create_table(
        "canary_rounds",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.Column("moment", sa.String(40), nullable=False),
        sa.Column("asked", sa.Text(), nullable=False),
        sa.Column("traces", sa.LargeBinary(), nullable=False),
        sa.Column("p_value", sa.Double(), nullable=True),
        sa.Column("drifted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_canary_rounds_run_id"),
        sa.PrimaryKeyConstraint("id", name="pk_canary_rounds"),
        sa.UniqueConstraint("run_id", "moment", name="uq_canary_rounds_run_id_moment"),
    )
    op.create_table(
        "challenger_sums",
        sa.Column("claim_id", sa.Text(), nullable=False),
        sa.Column("challenger_id", sa.Text(), nullable=False),
        sa.Column("sums", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["challenger_id"], ["organisations.id"], name="fk_challenger_sums_challenger_id"
        ),
        sa.ForeignKeyConstraint(["claim_id"], ["claims.id"], name="fk_challenger_sums_claim_id"),
        sa.PrimaryKeyConstraint("claim_id", "challenger_id", name="pk_challenger_sums"),
    )
    op.create_table(
        "history_entries",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("claim_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(40), nullable=False),
        sa.Column("trial_id", sa.Text(), nullable=False),
        sa.Column("challenge_id", sa.Text(), nullable=False),
        sa.Column("challenger_id", sa.Text(), nullable=False),
        sa.Column("evidence", sa.JSON(), nullable=False),
        sa.Column("caveats", sa.JSON(), nullable=False),
        sa.Column("update", sa.JSON(), nullable=False),
        sa.Column("correction", sa.JSON(), nullable=True),
        sa.Column("ledger_index", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["challenge_id"], ["challenges.id"], name="fk_history_entries_challenge_id"
        ),
        sa.ForeignKeyConstraint(
            ["challenger_id"], ["organisations.id"], name="fk_history_entries_challenger_id"
        ),
        sa.ForeignKeyConstraint(["claim_id"], ["claims.id"], name="fk_history_entries_claim_id"),
        sa.PrimaryKeyConstraint("id", name="pk_history_entries"),
        sa.UniqueConstraint("claim_id", "number", name="uq_history_entries_claim_id_number"),
    )
    op.create_index(
        "ix_history_entries_claim_id_challenge_id", "history_entries", ["claim_id", "challenge_id"]
    )
    op.create_index("ix_history_entries_claim_id_kind", "history_entries", ["claim_id", "kind"])
    op.create_index("ix_history_entries_trial_id", "history_entries", ["trial_id"])
    op.create_table(
        "run_questions",
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("sendings", sa.Integer(), nullable=False),
        sa.Column("answered", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["question_id"], ["questions.id"], name="fk_run_questions_question_id"
        ),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_run_questions_run_id"),
        sa.PrimaryKeyConstraint("run_id", "question_id", name="pk_run_questions"),
    )
    op.create_index("ix_run_questions_question_id", "run_questions", ["question_id"])
    op.create_table(
        "sign_ins",
        sa.Column("secret_hash", sa.Text(), nullable=False),
        sa.Column("token_id", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["token_id"], ["tokens.id"], name="fk_sign_ins_token_id"),
        sa.PrimaryKeyConstraint("secret_hash", name="pk_sign_ins"),
    )
    op.create_table(
        "adaptive_trials",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("claim_id", sa.Text(), nullable=False),
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.Column("queue_id", sa.Text(), nullable=False),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("policy", sa.JSON(), nullable=False),
        sa.Column("deadline", sa.DateTime(timezone=True), nullable=False),
        sa.Column("max_questions", sa.Integer(), nullable=False),
        sa.Column("stop_above", sa.Double(), nullable=True),
        sa.Column("stop_below", sa.Double(), nullable=True),
        sa.Column("challenges", sa.Integer(), nullable=False),
        sa.Column("questions", sa.Integer(), nullable=False),
        sa.Column("requests", sa.Integer(), nullable=False),
        sa.Column("chosen", sa.JSON(), nullable=False),
        sa.Column("sent", sa.Integer(), nullable=False),
        sa.Column("stop", sa.String(40), nullable=True),
        sa.Column("stop_reason", sa.Text(), nullable=True),
        sa.Column("confidence_before", sa.Double(), nullable=False),
        sa.Column("provisional", sa.Double(), nullable=True),
        sa.Column("confidence", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["claim_id"], ["claims.id"], name="fk_adaptive_trials_claim_id"),
        sa.ForeignKeyConstraint(
            ["queue_id"], ["grading_queues.id"], name="fk_adaptive_trials_queue_id"
        ),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_adaptive_trials_run_id"),
        sa.PrimaryKeyConstraint("id", name="pk_adaptive_trials"),
    )
    op.create_index("ix_adaptive_trials_claim_id", "adaptive_trials", ["claim_id"])
    op.create_table(
        "trials",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("challenge_id", sa.Text(), nullable=False),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("decline_reason", sa.Text(), nullable=True),
        sa.Column("void_reason", sa.Text(), nullable=True),
        sa.Column("policy", sa.JSON(), nullable=True),
        sa.Column("panel_id", sa.Text(), nullable=True),
        sa.Column("queue_id", sa.Text(), nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("deadline", sa.DateTime(timezone=True), nullable=True),
        sa.Column("answers_in_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("mode", sa.String(40), nullable=False),
        sa.Column("adaptive_trial_id", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["adaptive_trial_id"], ["adaptive_trials.id"], name="fk_trials_adaptive_trial_id"
        ),
        sa.ForeignKeyConstraint(["challenge_id"], ["challenges.id"], name="fk_trials_challenge_id"),
        sa.ForeignKeyConstraint(["panel_id"], ["panels.id"], name="fk_trials_panel_id"),
        sa.ForeignKeyConstraint(["queue_id"], ["grading_queues.id"], name="fk_trials_queue_id"),
        sa.PrimaryKeyConstraint("id", name="pk_trials"),
    )
    op.create_index("ix_trials_adaptive_trial_id", "trials", ["adaptive_trial_id"])
    op.create_index("ix_trials_challenge_id", "trials", ["challenge_id"])
    op.create_index("ix_trials_state", "trials", ["state"])
    op.create_table(
        "counted_results",
        sa.Column("claim_id", sa.Text(), nullable=False),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("trial_id", sa.Text(), nullable=False),
        sa.Column("family", sa.Text(), nullable=False),
        sa.Column("subject_score", sa.Double(), nullable=False),
        sa.Column("human_mean", sa.Double(), nullable=False),
        sa.Column("respondents", sa.Integer(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["claim_id"], ["claims.id"], name="fk_counted_results_claim_id"),
        sa.ForeignKeyConstraint(
            ["question_id"], ["questions.id"], name="fk_counted_results_question_id"
        ),
        sa.ForeignKeyConstraint(["trial_id"], ["trials.id"], name="fk_counted_results_trial_id"),
        sa.PrimaryKeyConstraint("claim_id", "question_id", name="pk_counted_results"),
    )
    op.create_index("ix_counted_results_claim_id_family", "counted_results", ["claim_id", "family"])
    op.create_table(
        "disputes",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("trial_id", sa.Text(), nullable=False),
        sa.Column("organisation_id", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("keyed_question_ids", sa.JSON(), nullable=False),
        sa.Column("key_review", sa.JSON(), nullable=True),
        sa.Column("queue_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["organisation_id"], ["organisations.id"], name="fk_disputes_organisation_id"
        ),
        sa.ForeignKeyConstraint(["queue_id"], ["grading_queues.id"], name="fk_disputes_queue_id"),
        sa.ForeignKeyConstraint(["trial_id"], ["trials.id"], name="fk_disputes_trial_id"),
        sa.PrimaryKeyConstraint("id", name="pk_disputes"),
        sa.UniqueConstraint("trial_id", name="uq_disputes_trial_id"),
    )
    op.create_table(
        "queued_answers",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("queue_id", sa.Text(), nullable=False),
        sa.Column("answer_id", sa.Text(), nullable=False),
        sa.Column("question_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("graded", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["answer_id"], ["answers.id"], name="fk_queued_answers_answer_id"),
        sa.ForeignKeyConstraint(
            ["question_id"], ["questions.id"], name="fk_queued_answers_question_id"
        ),
        sa.ForeignKeyConstraint(
            ["queue_id"], ["grading_queues.id"], name="fk_queued_answers_queue_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_queued_answers"),
        sa.UniqueConstraint("queue_id", "answer_id", name="uq_queued_answers_queue_id_answer_id"),
    )
    op.create_index("ix_queued_answers_answer_id", "queued_answers", ["answer_id"])
    op.create_index(
        "ix_queued_answers_queue_id_position", "queued_answers", ["queue_id", "position"]
    )
    op.create_table(
        "trial_subjects",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("trial_id", sa.Text(), nullable=False),
        sa.Column("claim_id", sa.Text(), nullable=False),
        sa.Column("run_id", sa.Text(), nullable=True),
        sa.Column("requests", sa.Integer(), nullable=False),
        sa.Column("caveats", sa.JSON(), nullable=False),
        sa.Column("left_out", sa.JSON(), nullable=False),
        sa.Column("with_excluded", sa.JSON(), nullable=True),
        sa.Column("salt", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["claim_id"], ["claims.id"], name="fk_trial_subjects_claim_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_trial_subjects_run_id"),
        sa.ForeignKeyConstraint(["trial_id"], ["trials.id"], name="fk_trial_subjects_trial_id"),
        sa.PrimaryKeyConstraint("id", name="pk_trial_subjects"),
        sa.UniqueConstraint("trial_id", "claim_id", name="uq_trial_subjects_trial_id_claim_id"),
    )
    op.create_index("ix_trial_subjects_claim_id", "trial_subjects", ["claim_id"])
    op.create_index("ix_trial_subjects_run_id", "trial_subjects", ["run_id"])
    op.create_table(
        "grades",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("queue_id", sa.Text(), nullable=False),
        sa.Column("queued_answer_id", sa.Text(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("graded_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("points", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_grades_person_id"),
        sa.ForeignKeyConstraint(["queue_id"], ["grading_queues.id"], name="fk_grades_queue_id"),
        sa.ForeignKeyConstraint(
            ["queued_answer_id"], ["queued_answers.id"], name="fk_grades_queued_answer_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_grades"),
        sa.UniqueConstraint(
            "queued_answer_id", "person_id", name="uq_grades_queued_answer_id_person_id"
        ),
    )
    op.create_index("ix_grades_queue_id_person_id", "grades", ["queue_id", "person_id"])
    op.create_table(
        "webhooks",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("account_id", sa.Text(), nullable=False),
        sa.Column("name", sa.LargeBinary(), nullable=False),
        sa.Column("url", sa.LargeBinary(), nullable=False),
        sa.Column("secret", sa.LargeBinary(), nullable=False),
        sa.Column("levels", sa.JSON(), nullable=False),
        sa.Column("jumps", sa.Boolean(), nullable=False),
        sa.Column("developer_id", sa.Text(), nullable=True),
        sa.Column("enabled", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_webhooks_account_id"),
        sa.ForeignKeyConstraint(
            ["developer_id"], ["organisations.id"], name="fk_webhooks_developer_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_webhooks"),
    )
    op.create_index("ix_webhooks_account_id", "webhooks", ["account_id"])
    op.create_table(
        "webhook_deliveries",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("webhook_id", sa.Text(), nullable=False),
        sa.Column("occasion", sa.Text(), nullable=True),
        sa.Column("claim_ids", sa.JSON(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("attempts", sa.JSON(), nullable=False),
        sa.Column("retries", sa.Integer(), nullable=False),
        sa.Column("next_attempt_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("sending_until", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["webhook_id"], ["webhooks.id"], name="fk_webhook_deliveries_webhook_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_webhook_deliveries"),
        sa.UniqueConstraint(
            "webhook_id", "occasion", name="uq_webhook_deliveries_webhook_id_occasion"
        ),
    )
    op.create_table(
        "profiles",
        sa.Column("claim_id", sa.Text(), nullable=False),
        sa.Column("asked", sa.Integer(), nullable=False),
        sa.Column("answered", sa.Integer(), nullable=False),
        sa.Column("entry", sa.Integer(), nullable=True),
        sa.Column("digest", sa.Text(), nullable=True),
        sa.Column("fitted_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("profile", sa.JSON(), nullable=True),
        sa.ForeignKeyConstraint(["claim_id"], ["claims.id"], name="fk_profiles_claim_id"),
        sa.PrimaryKeyConstraint("claim_id", name="pk_profiles"),
    )
    op.create_table(
        "game_series",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("terms", sa.JSON(), nullable=False),
        sa.Column("subject_id", sa.Text(), nullable=True),
        sa.Column("judge_id", sa.Text(), nullable=True),
        sa.Column("lobby_id", sa.Text(), nullable=True),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("caveats", sa.JSON(), nullable=False),
        sa.Column("imported", sa.JSON(), nullable=True),
        sa.Column("attested", sa.JSON(), nullable=False),
        sa.Column("altered_at_close", sa.Boolean(), nullable=False),
        sa.Column("judged", sa.Integer(), nullable=False),
        sa.Column("faults_in_a_row", sa.Integer(), nullable=False),
        sa.Column("fault", sa.Text(), nullable=True),
        sa.Column("reported", sa.JSON(), nullable=True),
        sa.ForeignKeyConstraint(["judge_id"], ["subjects.id"], name="fk_game_series_judge_id"),
        sa.ForeignKeyConstraint(["lobby_id"], ["lobbies.id"], name="fk_game_series_lobby_id"),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_game_series_subject_id"),
        sa.PrimaryKeyConstraint("id", name="pk_game_series"),
        sa.UniqueConstraint("lobby_id", name="uq_game_series_lobby_id"),
    )
    op.create_index("ix_game_series_subject_id", "game_series", ["subject_id"])
    op.create_table(
        "players",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("series_id", sa.Text(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=False),
        sa.Column("pseudonym", sa.Text(), nullable=False),
        sa.Column("role", sa.String(40), nullable=False),
        sa.Column("imitates", sa.Boolean(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=True),
        sa.Column("waiting_since", sa.DateTime(timezone=True), nullable=True),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("waited", sa.Double(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("spoke", sa.Boolean(), nullable=False),
        sa.Column("walked_out", sa.Integer(), nullable=False),
        sa.Column("believed", sa.Integer(), nullable=False),
        sa.Column("doubted", sa.Integer(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_players_person_id"),
        sa.ForeignKeyConstraint(["series_id"], ["game_series.id"], name="fk_players_series_id"),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sa.UniqueConstraint("series_id", "person_id", name="uq_players_series_id_person_id"),
    )
    op.create_index("ix_players_person_id", "players", ["person_id"])
    op.create_table(
        "games",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("series_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("interrogator_id", sa.Text(), nullable=True),
        sa.Column("person_id", sa.Text(), nullable=True),
        sa.Column("imitator_id", sa.Text(), nullable=True),
        sa.Column("imitator_side", sa.String(40), nullable=True),
        sa.Column("casting_salt", sa.LargeBinary(), nullable=False),
        sa.Column("state", sa.String(40), nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.Column("looked_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ends_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("stopped_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("clock_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("talked", sa.Double(), nullable=False),
        sa.Column("is_fresh_from_pause", sa.Boolean(), nullable=False),
        sa.Column("stalled", sa.Boolean(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=True),
        sa.Column("words", sa.Integer(), nullable=True),
        sa.Column("ending", sa.String(40), nullable=True),
        sa.Column("judged_human", sa.Boolean(), nullable=True),
        sa.Column("verdict", sa.LargeBinary(), nullable=True),
        sa.Column("salt", sa.LargeBinary(), nullable=True),
        sa.Column("valid", sa.Boolean(), nullable=True),
        sa.Column("erased", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["imitator_id"], ["players.id"], name="fk_games_imitator_id"),
        sa.ForeignKeyConstraint(
            ["interrogator_id"], ["players.id"], name="fk_games_interrogator_id"
        ),
        sa.ForeignKeyConstraint(["person_id"], ["players.id"], name="fk_games_person_id"),
        sa.ForeignKeyConstraint(["series_id"], ["game_series.id"], name="fk_games_series_id"),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
    )
    op.create_index("ix_games_imitator_id", "games", ["imitator_id"])
    op.create_index("ix_games_interrogator_id", "games", ["interrogator_id"])
    op.create_index("ix_games_person_id", "games", ["person_id"])
    op.create_index("ix_games_series_id", "games", ["series_id"])
    op.create_index("ix_games_state", "games", ["state"])
    op.create_table(
        "exchanges",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("side", sa.String(40), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("series_id", sa.Text(), nullable=False),
        sa.Column("question", sa.LargeBinary(), nullable=False),
        sa.Column("reply", sa.LargeBinary(), nullable=True),
        sa.Column("by_machine", sa.Boolean(), nullable=False),
        sa.Column("after_pause", sa.Boolean(), nullable=False),
        sa.Column("asked_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("took", sa.Double(), nullable=True),
        sa.Column("slowness", sa.Double(), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("shown_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_exchanges_game_id"),
        sa.ForeignKeyConstraint(["series_id"], ["game_series.id"], name="fk_exchanges_series_id"),
        sa.PrimaryKeyConstraint("game_id", "side", "number", name="pk_exchanges"),
    )
    op.create_index("ix_exchanges_series_id", "exchanges", ["series_id"])
    _make_append_only("ledger", "history_entries")


def _make_append_only(*tables: str) -> None:
    refusal = "'This table is append-only.'"
    sqlite = op.get_bind().dialect.name == "sqlite"
    if not sqlite:
        op.execute(
            "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql "
            f"AS $$ BEGIN RAISE EXCEPTION {refusal}; END $$"
        )
    action = (
        f"BEGIN SELECT RAISE(ABORT, {refusal}); END"
        if sqlite
        else "EXECUTE FUNCTION refuse_change()"
    )
    for table in tables:
        for change in ("update", "delete"):
            op.execute(f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} {action}")
