"""Who a bearer token names."""

import hmac

from tripwright.serving.settings import ServingSettings

LOCAL_OWNER = "local"


def delegated_token(settings: ServingSettings, agent: str, owner: str) -> str:
    """Lets one agent call another for one owner.

    It is derived from all the owners' tokens, so it needs no set-up and no one owner can forge it.
    An agent that is swapped in learns nothing that opens any other.
    """
    key = ",".join(sorted(settings.owners)).encode()
    return f"{owner}~{hmac.new(key, f'{agent}~{owner}'.encode(), 'sha256').hexdigest()}"


def owner_of(settings: ServingSettings, agent: str, authorization: str) -> str | None:
    if not settings.owners:
        return LOCAL_OWNER
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    claimed = token.partition("~")[0]
    accepted = settings.owners | {delegated_token(settings, agent, claimed): claimed}
    for known, owner in accepted.items():
        if hmac.compare_digest(known.encode(), token.strip().encode()):
            return owner
    return None
