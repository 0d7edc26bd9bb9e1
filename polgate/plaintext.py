"""Text from a user or a model stays text in a terminal, a log or a prompt."""

import re

# Control characters but tab and newline; line and direction controls; what XML cannot hold.
_HIDDEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# CI runners obey `::name::` at the start of a line, which wrapping can make of any place, and
# `##[name]` or `##vso[name]` anywhere. A digit starts no command, so `[::1]` stays an address.
# A runner may overlook invisible characters between the colons.
_COMMAND = re.compile(r":(?=[^\x00-\x7f\w]*:(?!\d))|##(?=\w*\[)")


def visible(text: str) -> str:
    """Spell out the characters that would act on a terminal or reorder what is shown."""
    return _HIDDEN.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def plain(text: str) -> str:
    """Make a text harmless in any log: no control character and no workflow command."""
    return _COMMAND.sub(r"\g<0> ", visible(text))


def fill(template: str, **slots: str) -> str:
    """Fill `{slots}` in one pass, so that braces in a topic or an answer stay text."""
    return re.sub(r"\{(\w+)\}", lambda found: slots.get(found[1], found[0]), template)
