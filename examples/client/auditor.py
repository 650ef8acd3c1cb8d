"""Read every history, and take a bundle to verify: python auditor.py BUNDLE.zip"""

import sys

from humanpar.client import Client

(bundle,) = sys.argv[1:]

with Client() as client:
    for claim in client.claims.list():
        history = client.claims.history(claim.id)
        print(f"{history.subject}: {history.prior:.1%} to {history.confidence:.1%}")
        for entry in history.history:
            print(f"  {entry.challenge}: {entry.reason}")
        if history.caveats:
            doubted = client.claims.history(claim.id, without=history.caveats)
            print(f"  Without {', '.join(history.caveats)}: {doubted.confidence:.1%}")

    print(f"The ledger has {client.ledger.checkpoint().size} entries. To check them all:")
    print(f"  humanpar audit verify {client.ledger.download_bundle(bundle)} --key KEY")
