from humanpar.cli.remote.printing.layout import fields, labelled, line
from humanpar.cli.remote.printing.steps import print_next
from humanpar.protocol.policy import Policy
from humanpar.schemas.accounts import AccountView, OrganisationView, TokenView
from humanpar.schemas.early_warning import DeliveryView, WebhookView
from humanpar.schemas.ledger import Checkpoint


def print_account(account: AccountView, organisation: OrganisationView, url: str) -> None:
    values = {
        "Account": account.id,
        "Organisation": labelled(f"{organisation.name}, {organisation.id}", organisation.simulated),
        "Roles": account.roles or "none",
        "Service": url,
    }
    fields(account.name, values)


def print_token(token: TokenView) -> None:
    fields(f"Token {token.id}", {"Label": token.label, "Revoked": token.revoked_at})
    _print_once(token, "token")


def print_policy(policy: Policy) -> None:
    values = {name: f"{value:g}" if isinstance(value, float) else value for name, value in policy}
    fields("Policy", values)


def print_webhook(webhook: WebhookView) -> None:
    values = {
        "Name": webhook.name,
        "Receiver": webhook.origin,
        "Levels": [f"{level:g}" for level in webhook.levels],
        "Jumps": webhook.jumps,
        "Developer": webhook.developer_id,
        "Enabled": webhook.enabled,
        "Failed deliveries": webhook.failed_deliveries or None,
    }
    fields(f"Webhook {webhook.id}", values)
    _print_once(webhook, "secret")
    print_next(webhook.next_action)


def print_delivery(delivery: DeliveryView) -> None:
    fields(f"Delivery {delivery.id}", {"Type": delivery.type, "State": delivery.state})
    print_next(delivery.next_action)


def print_checkpoint(checkpoint: Checkpoint) -> None:
    values = {"Entries": checkpoint.size, "Root": checkpoint.root, "Key": checkpoint.key}
    fields(f"Checkpoint of {checkpoint.origin}", values)


def _print_once(issued: object, name: str) -> None:
    if secret := getattr(issued, name, None):
        line()
        line(f"Its {name}, which is shown only now:")
        line(f"  {secret}")
