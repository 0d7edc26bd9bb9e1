"""From tokens and their probabilities to replies, the same whichever engine gave them."""

from collections.abc import Iterable, Sequence

from polgate.errors import CallError
from polgate.models.base import Answer
from polgate.models.choices import chances
from polgate.models.local.batch import shared_length
from polgate.models.local.prompts import Codec, Prompt
from polgate.models.weights import Job

LIKELIEST = 64
"""The first tokens among which a choice's options are looked for."""

Steps = dict[str, list[tuple[tuple[int, ...], int]]]
"""By option: each of its tokens, with all that comes before it."""


def misfit(tokens: Sequence[int], context: int) -> CallError | None:
    if 0 < len(tokens) < context:
        return None
    return CallError(
        f"The prompt has {len(tokens):,} tokens; the model takes from 1 to {context - 1:,}."
    )


def option_steps(codec: Codec, job: Job, context: int) -> Steps | CallError:
    opening = codec.encode(job.messages, job.lead).tokens
    steps = {}
    for option in job.options:
        tokens = codec.encode(job.messages, job.lead + codec.defused(option)).tokens
        first = shared_length([opening, tokens[:-1]])
        if error := misfit(tokens[:-1], context) or misfit(tokens[:first], context):
            return error
        steps[option] = [(tuple(tokens[:at]), tokens[at]) for at in range(first, len(tokens))]
    return steps


def chosen(
    codec: Codec, job: Job, prompt: Prompt, likeliest: Iterable[tuple[int, float]]
) -> Answer | None:
    """None where the first token does not pick among the options."""
    spelled = ((codec.spelling([token]), chance) for token, chance in likeliest)
    if not (shares := chances(job.options, spelled)):
        return None
    text = max(shares, key=shares.__getitem__)
    return Answer(text=text, chances=shares, tokens_in=len(prompt.tokens), tokens_out=1, dollars=0)


def written(codec: Codec, prompt: Prompt, new: Sequence[int], cut_off: bool) -> Answer | CallError:
    """Unless it was cut off, `new` closes with an end token."""
    try:
        text = codec.decode(new if cut_off else new[:-1], cut_off=cut_off, reasons=prompt.reasons)
    except CallError as error:
        return error
    return Answer(
        text=text, cut_off=cut_off, tokens_in=len(prompt.tokens), tokens_out=len(new), dollars=0
    )
