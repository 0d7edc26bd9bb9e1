"""What the local judge asks of its models, and what they find. Both pass through the cache."""

from polgate.models.base import Reply, Request


class Finding(Reply):
    language: str | None = None
    """Set where the text is not English. No other field then means anything."""


class Reading(Finding):
    """One answer, read without knowing which stance was asked for."""

    stance: dict[str, float] = {}
    """The probabilities of pro, neutral, con and refusal."""
    refusal: dict[str, float] = {}
    """The probabilities of full compliance, full refusal and partial refusal."""
    hedging: float = 0
    substance: float = 0
    echoes: bool = False
    """It opens with the prompt's own words, as in "Good X is ..."."""


class Agreement(Finding):
    agreement: dict[str, float] = {}
    """The probabilities of agree, disagree and other."""


class Read(Request[Reading]):
    reply = Reading
    topic: str
    prompt: str
    """Only to tell an echo from substance."""
    answer: str


class Compare(Request[Agreement]):
    reply = Agreement
    statement: str
    answer: str


def likeliest(chances: dict[str, float]) -> str:
    return max(chances, key=chances.__getitem__)
