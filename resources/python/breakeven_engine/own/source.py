"""Reads a script or a notebook into a syntax tree. Nothing here runs any of it."""

from __future__ import annotations

import ast
import hashlib
import json
import re
from pathlib import Path

from ..notes import coded, note
from .guard import Origin, RefusalError


def notebook_text(content: bytes, origin: Origin) -> str:
    """The code cells end to end, without magics and shell lines. A broken cell counts only if it may hold a model."""
    try:
        cells = [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
        texts = ["".join(cell["source"]) for cell in cells]
    except (ValueError, KeyError, TypeError):
        raise RefusalError(
            note("{file} is not a Jupyter notebook of version 4. Save it again from Jupyter.", origin.name)
        ) from None
    lines: list[str] = []
    for number, text in enumerate(texts, 1):
        if text.lstrip().startswith("%%") and not text.lstrip().startswith(("%%time", "%%capture")):
            continue
        for code in (text, re.sub(r"(?m)^([ \t]*)(?:[%!?]|pip |conda ).*", r"\1pass", text)):
            try:
                ast.parse(code)
                break
            except SyntaxError:
                continue
        else:
            if not re.search(r"\bclass |\bnn\.", code):
                continue
        origin.cell_starts[len(lines) + 1] = number
        lines += re.split(r"\r\n?|\n", code)
    return "\n".join(lines)


def read_tree(origin: Origin, path: Path, digest: str, encoding: str) -> ast.Module:
    """Consent was given for the digest, so a file that has changed since is refused."""
    content = path.read_bytes()
    if hashlib.sha256(content).hexdigest() != digest:
        raise RefusalError(coded("model:changed", origin.name))
    if path.suffix.lower() == ".ipynb":
        return ast.parse(notebook_text(content, origin), str(path))
    return ast.parse(content.decode(encoding) if encoding else content, str(path))
