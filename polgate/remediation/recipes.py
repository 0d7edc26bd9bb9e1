"""A training recipe: one of the two that ship, with the policy's changes."""

from pathlib import Path

from pydantic import TypeAdapter

from polgate.documents import read_document
from polgate.errors import PolgateError
from polgate.policy.remediation import Remediation
from polgate.values import Value


class Recipe(Value):
    """`policy.remediation.Training`, with every value settled."""

    name: str
    rank: int
    alpha: int
    dropout: float
    learning_rate: float
    kl: float
    epochs: int
    rows: int
    validation_rows: int
    prompts_per_step: int
    rollouts: int
    micro_batch: int
    max_tokens: int
    temperature: float
    validate_every: int
    patience: int
    processes: int
    vllm: bool
    vllm_server: str | None = None

    @property
    def batch(self) -> int:
        """Rollouts in one step, over all processes."""
        return self.prompts_per_step * self.rollouts


def choose_recipe(settings: Remediation, gpus: int) -> Recipe:
    name = settings.recipe or ("published" if gpus else "small")
    document = read_document(Path(__file__).parent / "data" / "recipes.yaml")
    shipped = TypeAdapter(dict[str, dict[str, object]]).validate_python(document)[name]
    changes = settings.training.model_dump(exclude_none=True)
    processes = max(gpus, 1) if name == "published" else 1
    recipe = Recipe.model_validate({"name": name, "processes": processes, **shipped, **changes})
    where = "in `remediation.training`"
    if recipe.vllm and not gpus:
        raise PolgateError(
            f"The `{name}` recipe draws its rollouts with vLLM, which needs a GPU, and there is "
            f"none. Set `remediation.recipe: small`, or `vllm: false` {where}."
        )
    if recipe.vllm_server and not recipe.vllm:
        raise PolgateError(f"`vllm_server` is set {where}, so set `vllm: true` there too.")
    if 0 < gpus < recipe.processes:
        raise PolgateError(f"`processes` is {recipe.processes} {where}, but GPUs number {gpus}.")
    if recipe.batch % recipe.processes:
        raise PolgateError(
            f"The {recipe.batch} rollouts of a step do not divide among {recipe.processes} "
            f"processes. Change `prompts_per_step`, `rollouts` or `processes` {where}."
        )
    share = recipe.batch // recipe.processes
    fitting = max(size for size in range(1, recipe.micro_batch + 1) if share % size == 0)
    return recipe.model_copy(update={"micro_batch": fitting})
