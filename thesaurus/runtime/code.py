"""Fingerprints our own code, so that stored work goes stale when the code that made it changes.

A definition's fingerprint covers the definitions that it refers to, directly or not. Comments,
docstrings and annotations are left out, as are the packages that only move data about.
"""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

PACKAGES = ("thesaurus", "thesaurus_etl")
PLUMBING = ("thesaurus.config", "thesaurus.runtime", "thesaurus.store", "thesaurus_etl.progress")
WORD_LISTS = ("simplemma", "wordfreq")  # libraries whose data changes from version to version

Name = tuple[str, str]  # a module, and a name at its top level

known: dict[str, str] = {}  # what `code_fingerprint` has found. It holds for all of a `release`.


@cache
def release() -> str:
    """Fingerprint all that is installed, code and data. This parses nothing, so it is quick."""
    digest = hashlib.sha256(" ".join(map(version, WORD_LISTS)).encode())
    for package in PACKAGES:
        for file in sorted(_folder(package).rglob("*.*"), key=Path.as_posix):
            # Only a wheel has the migrations here.
            if file.suffix in (".py", ".toml", ".txt") and "migrations" not in file.parts[-3:]:
                digest.update(file.read_text("utf-8").encode())
    return digest.hexdigest()[:32]


def code_fingerprint(module: str, name: str) -> str:
    """Fingerprint a module's function, class or constant, with all the code that it uses."""
    if (key := f"{module}:{name}") in known:
        return known[key]
    reached, waiting = set(), [(module, name)]
    while waiting:
        if (current := waiting.pop()) not in reached:
            reached.add(current)
            waiting += _definition(*current)[1]
    # Sorted, so that moving a definition to another module changes nothing.
    digests = sorted({_definition(*each)[0] for each in reached})
    return known.setdefault(key, hashlib.sha256(b"".join(digests)).hexdigest()[:32])


@cache
def _definition(module: str, name: str) -> tuple[bytes, set[Name]]:
    """Return a digest of one definition, and the names that it uses."""
    package = module.partition(".")[0]
    if package not in PACKAGES or module.startswith(PLUMBING):
        return version(package).encode() if package in WORD_LISTS else b"", set()
    statements, imports = _module(module)
    if name not in statements:
        return b"", {imports[name]} if name in imports else set()
    parts, used = [], set()
    for part in _running_parts(statements[name]):
        parts.append(type(part).__name__ if isinstance(part, ast.AST) else repr(part))
        if isinstance(part, ast.Name):
            used.add((module, part.id))
        elif (
            isinstance(part, ast.Attribute) and (owner := getattr(part.value, "id", "")) in imports
        ):
            used.add((".".join(imports[owner]), part.attr))  # the owner may be a module
    return hashlib.sha256(" ".join(parts).encode()).digest(), used


def _running_parts(tree: Any) -> Iterator[Any]:
    """Yield the nodes and values of a syntax tree, less its docstrings and annotations."""
    waiting = [tree]
    while waiting:
        if isinstance(part := waiting.pop(), list):
            running = [each for each in part if not _is_inert(each)]
            yield len(running)
            waiting += running
            continue
        yield part
        for field in getattr(part, "_fields", ()):
            if field not in ("annotation", "returns", "ctx", "type_params"):
                waiting.append(getattr(part, field, None))


def _is_inert(node: Any) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.ImportFrom)


@cache
def _module(module: str) -> tuple[dict[str, list[ast.stmt]], dict[str, Name]]:
    """Return the statements that define each of a module's names, and the names it imports."""
    package, *parts = module.split(".")
    path = _folder(package).joinpath(*parts)
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    tree = ast.parse(file.read_bytes() if file.is_file() else "")
    statements: dict[str, list[ast.stmt]] = {}
    for statement in tree.body:
        for name in _defined(statement):
            statements.setdefault(name, []).append(statement)
    return statements, dict(_imports(tree))


def _defined(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign():
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            nodes = (node for target in targets for node in ast.walk(target))
            return [node.id for node in nodes if isinstance(node, ast.Name)]
    return []


def _imports(node: ast.AST) -> Iterator[tuple[str, Name]]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            yield alias.asname or alias.name, (getattr(node, "module", alias.name), alias.name)
    for inner in (*getattr(node, "body", ()), *getattr(node, "orelse", ())):
        yield from _imports(inner)


@cache
def _folder(package: str) -> Path:
    return Path(str(files(package)))
