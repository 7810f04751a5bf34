from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.scorer import includes
from inspect_ai.solver import generate


@task
def questions():
    dataset = json_dataset("cases.jsonl", FieldSpec(input="prompt", target="expected"))
    return Task(dataset=dataset, solver=generate(), scorer=includes())
