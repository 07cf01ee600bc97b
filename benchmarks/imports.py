"""What each import inside a function saves. One that saves next to nothing belongs at the top of its file."""

import ast
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Row, format_value

ROOT = Path(__file__).parents[1]
RUNS = 5
LEAST_SAVING = 0.001  # seconds
NOT_EVERYWHERE = ("grp", "pwd", "lgpio", "rpigpio")  # These are imported late because a PC may not have them.
TIMING = """
import time, thirty_seconds.cli, {module}
began = time.perf_counter()
{late}
print(time.perf_counter() - began)
"""


def late_imports(source: str) -> Iterator[tuple[str, list[ast.stmt]]]:
    """Each function's name with its imports. Those on neighbouring lines run together, so they are one group."""
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
            imports = [node for node in ast.walk(function) if isinstance(node, ast.Import | ast.ImportFrom)]
            groups: list[list[ast.stmt]] = []
            for node in sorted(imports, key=lambda node: node.lineno):
                if groups and groups[-1][-1].lineno == node.lineno - 1:
                    groups[-1].append(node)
                else:
                    groups.append([node])
            yield from ((function.name, group) for group in groups)


def rows(_seed: int) -> Iterator[Row]:
    for folder in (ROOT / "hal", ROOT / "firmware", ROOT / "sim"):
        for path in sorted(folder.rglob("*.py")):
            module = ".".join(path.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
            for function, group in late_imports(path.read_text(encoding="utf-8")):
                late = "; ".join(map(ast.unparse, group))
                if any(name in late for name in NOT_EVERYWHERE):
                    continue
                command = [sys.executable, "-c", TIMING.format(module=module, late=late)]
                saving = min(float(subprocess.check_output(command)) for _run in range(RUNS))
                what = f"`{module}.{function}`: {ast.unparse(group[0]).split()[1]}"
                target = f"≥ {format_value(LEAST_SAVING, 'ms')}"
                yield Row(what, format_value(saving, "ms"), target=target, met=saving >= LEAST_SAVING)
