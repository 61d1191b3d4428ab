"""A script as a row of simple statements, each with the names that it sets and changes."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass

from .effects import Aliases, Effects, note_aliases
from .syntax import BLOCKS, DEFINITIONS, IMPORTS, LOOPS, bodies_of, does_more_than_build, stored_names


@dataclass
class Statement:
    node: ast.stmt
    blocks: tuple[ast.stmt, ...]  # that it stands in
    sets: set[str]
    changes: set[str]
    trains: bool  # or stands in a loop that does

    def block_names(self) -> set[str]:
        targets = [block.target for block in self.blocks if isinstance(block, ast.For)]
        items = [item for block in self.blocks if isinstance(block, ast.With) for item in block.items]
        return {name for node in [*targets, *items] for name in stored_names(node)}

    def loops(self) -> list[ast.stmt]:
        return [block for block in self.blocks if isinstance(block, LOOPS)]


def names_set(node: ast.stmt) -> set[str]:
    if isinstance(node, IMPORTS):
        return {node.names[0].asname or node.names[0].name.partition(".")[0]}
    if isinstance(node, DEFINITIONS):
        return {node.name}
    targets = node.targets if isinstance(node, ast.Assign) else []
    return {name for target in targets for name in stored_names(target)}


class Script:
    def __init__(self, body: list[ast.stmt], effects: Effects) -> None:
        self.body, self.effects, self.definitions = body, effects, effects.definitions
        self._aliases: Aliases = {}
        self.statements = list(self._walk(body, (), False, False))

    def _walk(
        self, body: list[ast.stmt], blocks: tuple[ast.stmt, ...], trains: bool, idle: bool
    ) -> Iterator[Statement]:
        """A loop that is `idle` loads, trains or draws, so what it sets is nothing that a model is built from."""
        for node in body:
            if not isinstance(node, BLOCKS):
                training = trains or (not isinstance(node, DEFINITIONS) and self.definitions.trains(node))
                sets = set() if idle or training else names_set(node)
                yield Statement(node, blocks, sets, self.effects.of_statement(node, self._aliases), training)
                note_aliases(node, self._aliases)
                continue
            note_aliases(node, self._aliases)
            is_loop = isinstance(node, LOOPS)
            training = trains or (is_loop and self.definitions.trains(node))
            for inner in bodies_of(node):
                yield from self._walk(
                    inner, (*blocks, node), training, idle or (is_loop and does_more_than_build(node))
                )

    def index_of(self, node: ast.stmt) -> int:
        return next(index for index, each in enumerate(self.statements) if each.node is node)

    def members_of(self, block: ast.stmt) -> list[int]:
        return [index for index, each in enumerate(self.statements) if block in each.blocks]

    def after(self, index: int) -> int:
        """The first place behind that statement and the blocks that it stands in."""
        blocks = self.statements[index].blocks
        return (self.members_of(blocks[0])[-1] if blocks else index) + 1

    def taking_branch_to(self, node: ast.stmt) -> Script:
        """As if each `if` around that statement had come out in its favour."""
        blocks = self.statements[self.index_of(node)].blocks

        def taken(body: list[ast.stmt]) -> list[ast.stmt]:
            found: list[ast.stmt] = []
            for part in body:
                if isinstance(part, ast.If) and part in blocks:
                    found += taken(next(each for each in bodies_of(part) if {node, *blocks} & set(each)))
                else:
                    found.append(part)
            return found

        return Script(taken(self.body), self.effects)


def only(body: list[ast.stmt], kept: set[int]) -> list[ast.stmt]:
    """The statements with those ids, inside their blocks."""
    left: list[ast.stmt] = []
    for node in body:
        if isinstance(node, BLOCKS) and any(id(part) in kept for part in ast.walk(node)):
            block = copy.copy(node)
            if isinstance(block, ast.Try):
                block.handlers = [copy.copy(handler) for handler in block.handlers]
            for owner in (block, *getattr(block, "handlers", [])):
                for part in ("body", "orelse", "finalbody"):
                    if getattr(owner, part, None) or (part == "body" and hasattr(owner, part)):
                        setattr(owner, part, only(getattr(owner, part), kept) or [ast.copy_location(ast.Pass(), node)])
            left.append(block)
        elif id(node) in kept:
            left.append(node)
    return left
