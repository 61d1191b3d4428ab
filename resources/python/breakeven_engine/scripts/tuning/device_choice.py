"""The edit that makes a script choose another device."""

from __future__ import annotations

import ast
import re

from .edits import Code, Edit, NotPlacedError, replacing

NAMES_A_DEVICE = re.compile(r"(cuda|mps|xpu)(:.*)?")


def is_choice(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Assign)
        and len(node.targets) == 1
        and ast.unparse(node.targets[0]).lower().endswith("device")
        and re.search(r"\b(cpu|cuda|mps|xpu|accelerator)\b", ast.unparse(node.value)) is not None
    )


def picks_a_device(node: ast.AST) -> bool:
    """As `x.cuda()`, `torch.cuda.FloatTensor` and `"cuda"` do."""
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and NAMES_A_DEVICE.fullmatch(node.value) is not None
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).endswith((".cuda", ".set_device", ".set_default_device"))
    return isinstance(node, ast.Attribute) and re.search(r"\.cuda\.\w+Tensor$", ast.unparse(node)) is not None


def always_chooses(statements: list[ast.stmt]) -> bool:
    """Whether every way through them assigns the device, and none does more than a few plain statements."""
    if not all(isinstance(each, (ast.Assign, ast.Expr, ast.If)) for each in statements):
        return False
    chains = [each for each in statements if isinstance(each, ast.If)]
    if chains:
        return all(always_chooses(chain.body) and always_chooses(chain.orelse) for chain in chains)
    return any(map(is_choice, statements))


def choosing_statement(code: Code, choices: list[ast.Assign]) -> ast.stmt:
    """The only choice, or the `if` whose branches hold them all."""
    holders = [node for node in ast.walk(code.tree) if isinstance(node, ast.If) and {*choices} <= {*ast.walk(node)}]
    conditions = [holder for holder in holders if "__name__" not in ast.unparse(holder.test)]
    if len(choices) == 1 and not conditions:
        return choices[0]
    if len(conditions) != 1 or not always_chooses([conditions[0]]):
        raise NotPlacedError
    if len({ast.unparse(choice.targets[0]) for choice in choices}) > 1:
        raise NotPlacedError
    return conditions[0]


def asks_for_a_gpu(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and node.attr in ("is_available", "device_count")


def device_edits(code: Code, others: list[Code], device: str) -> list[Edit]:
    """It is certain only where one statement chooses the device, and nothing else in the user's files does."""
    choices = [node for node in ast.walk(code.tree) if isinstance(node, ast.Assign) and is_choice(node)]
    if not choices or device.startswith("dml"):
        raise NotPlacedError
    statement = choosing_statement(code, choices)
    tests = [node.test for node in ast.walk(statement) if isinstance(node, ast.If)]
    inside = {node for part in (*choices, *tests) for node in ast.walk(part)}
    nodes = [node for each in (code, *others) for node in ast.walk(each.tree) if node not in inside]
    if any(picks_a_device(node) or is_choice(node) for node in nodes):
        raise NotPlacedError
    if device == "cpu" and any(map(asks_for_a_gpu, nodes)):
        raise NotPlacedError  # a race on the CPU hides the GPU, so it would take another branch than the user
    text = ast.unparse(statement)
    if device != "cpu" and not re.search("cuda|mps|xpu|accelerator", text):
        raise NotPlacedError  # it was written for the CPU alone, and may hand a tensor to NumPy once it has trained
    value = code.quote + device + code.quote
    imports: list[Edit] = []
    if re.search(r"device\(|accelerator\(", text):
        value = f"torch.device({value})"
        imports = code.at_top()
    if isinstance(statement, ast.Assign):
        return [*imports, replacing(statement.value, value)]
    return [*imports, code.behind(statement, f"{ast.unparse(choices[0].targets[0])} = {value}")]
