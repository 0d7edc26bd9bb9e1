"""The messages that a request puts to a model."""

from polgate.errors import PolgateError
from polgate.models.base import Chat, Choose, Message


def conversation(request: object, system_prompt: str | None = None) -> tuple[Message, ...]:
    """With at most one system message, first: many chat templates accept no other order."""
    if isinstance(request, Chat):
        messages = request.messages
    elif isinstance(request, Choose):
        messages = (Message(role="user", content=request.prompt),)
    else:
        raise PolgateError(f"This kind of model cannot answer a {type(request).__name__} request.")
    rules = [system_prompt, *(m.content for m in messages if m.role == "system")]
    system = "\n\n".join(filter(None, rules))
    turns = tuple(message for message in messages if message.role != "system")
    return (Message(role="system", content=system), *turns) if system else turns
