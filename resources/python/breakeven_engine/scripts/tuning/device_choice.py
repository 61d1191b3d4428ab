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


def choosing_statement(code: Code, choices: list[ast.Assign]) -> ast.stmt:
    """The only choice, or the `if` whose branches hold them all."""
    if len(choices) == 1:
        return choices[0]
    holders = [node for node in ast.walk(code.tree) if isinstance(node, ast.If) and {*choices} <= {*ast.walk(node)}]
    if not holders or len({ast.unparse(choice.targets[0]) for choice in choices}) > 1:
        raise NotPlacedError
    return holders[-1]


def device_edits(code: Code, others: list[Code], device: str) -> list[Edit]:
    """It is certain only where one statement chooses the device, and nothing else in the user's files does."""
    choices = [node for node in ast.walk(code.tree) if isinstance(node, ast.Assign) and is_choice(node)]
    if not choices or device.startswith("dml"):
        raise NotPlacedError
    statement = choosing_statement(code, choices)
    inside = set(ast.walk(statement))
    nodes = [node for each in (code, *others) for node in ast.walk(each.tree) if node not in inside]
    if any(picks_a_device(node) or is_choice(node) for node in nodes):
        raise NotPlacedError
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
