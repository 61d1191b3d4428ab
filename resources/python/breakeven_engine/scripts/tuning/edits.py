"""Small edits to Python source that leave the rest of it as it is."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from ...notes import Note, note


class Edit(NamedTuple):
    """Columns count bytes of UTF-8, as in a syntax tree."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str


class NotPlacedError(Exception):
    def __init__(self, why: Note | None = None) -> None:
        super().__init__()
        self.is_uncertain = why is None  # and so it may be made by hand
        self.why = why or note("Its place in the script is not certain.")


def replacing(node: ast.expr, text: str) -> Edit:
    return Edit(node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0, text)


def after(node: ast.expr | ast.keyword, text: str) -> Edit:
    line, column = node.end_lineno or 0, node.end_col_offset or 0
    return Edit(line, column, line, column, text)


def around(node: ast.expr, function: str) -> list[Edit]:
    return [Edit(node.lineno, node.col_offset, node.lineno, node.col_offset, function + "("), after(node, ")")]


def applied(lines: list[str], edits: list[Edit]) -> list[str]:
    """Each line keeps its place in the list, and may come to hold several lines or none."""
    data = [line.encode() for line in lines]
    for edit in sorted(dict.fromkeys(edits), key=lambda each: each[:4])[::-1]:
        first, last = edit.line - 1, edit.end_line - 1
        whole = data[first][: edit.column] + edit.text.encode() + data[last][edit.end_column :]
        data[first : last + 1] = [whole, *[b""] * (last - first)]
    return [line.decode() for line in data]


class Code:
    """One file. `text` has "\\n" for its line ends."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = text.split("\n")
        self.tree = ast.parse(text)
        self.indent = next((found.group() for line in self.lines if (found := re.match(r"\t| +(?=\w)", line))), "    ")
        self.quote = "'" if text.count("'") > text.count('"') else '"'

    def call_at(self, line: int, name: str, end_column: int | None = None) -> ast.Call:
        calls = [
            node
            for node in ast.walk(self.tree)
            if isinstance(node, ast.Call)
            and node.lineno <= line <= (node.end_lineno or 0)
            and end_column in (None, node.end_col_offset)
            and ast.unparse(node.func).rpartition(".")[2] == name
        ]
        if len(calls) != 1 or any(isinstance(argument, ast.Starred) for argument in calls[0].args):
            raise NotPlacedError
        return calls[0]

    def argument(self, call: ast.Call, name: str, place: int | None) -> ast.expr | None:
        by_name = [keyword.value for keyword in call.keywords if keyword.arg == name]
        return by_name[0] if by_name else call.args[place] if place is not None and place < len(call.args) else None

    def with_keyword(self, call: ast.Call, name: str, value: str, place: int | None = None) -> Edit:
        if existing := self.argument(call, name, place):
            return replacing(existing, value)
        arguments: list[ast.expr | ast.keyword] = [*call.args, *call.keywords]
        last = max(arguments, key=lambda node: (node.end_lineno, node.end_col_offset))
        before = self.lines[last.lineno - 1].encode()[: last.col_offset].decode()
        if (
            self.lines[(last.end_lineno or 0) - 1].encode()[last.end_col_offset :].count(b")") > 1
            and "(" in before[-1:]
        ):
            raise NotPlacedError  # it may stand in parentheses of its own
        gap = "\n" + before if before.isspace() else " "
        return after(last, f",{gap}{name}={value}")

    def before(self, node: ast.AST, text: str) -> Edit:
        """A statement of its own, before the one that holds the node."""
        line = getattr(node, "lineno", 0)
        holders = [
            s for s in ast.walk(self.tree) if isinstance(s, ast.stmt) and s.lineno <= line <= (s.end_lineno or 0)
        ]
        statement = max(holders, key=lambda each: (each.lineno, each.col_offset))
        margin = self.lines[statement.lineno - 1].encode()[: statement.col_offset].decode()
        if margin.strip():
            raise NotPlacedError
        return Edit(statement.lineno, 0, statement.lineno, 0, f"{margin}{text}\n")

    def behind(self, statement: ast.stmt, text: str) -> Edit:
        """A statement of its own, after this one."""
        margin = self.lines[statement.lineno - 1].encode()[: statement.col_offset].decode()
        line = statement.end_lineno or 0
        column = len(self.lines[line - 1].encode())
        return Edit(line, column, line, column, f"\n{margin}{text}")

    def at_top(self, text: str = "") -> list[Edit]:
        """After the import of PyTorch and those that follow it. `torch` itself is imported if it is not yet."""
        body = self.tree.body
        imports = [isinstance(node, (ast.Import, ast.ImportFrom)) for node in body]
        first = next((i for i, node in enumerate(body) if imports[i] and "torch" in ast.unparse(node)), None)
        if first is None:
            raise NotPlacedError
        last = next((i for i in range(first, len(body)) if not imports[i]), len(body)) - 1
        names = [alias for node in body[: last + 1] if isinstance(node, ast.Import) for alias in node.names]
        has_torch = any(alias.name.partition(".")[0] == "torch" and not alias.asname for alias in names)
        line = body[last].end_lineno or 0
        column = len(self.lines[line - 1].encode())
        texts = ["" if has_torch else "\nimport torch", text and "\n" + text.replace("    ", self.indent)]
        return [Edit(line, column, line, column, each) for each in texts if each]
