"""Turn a solved cell into the one that a learner fills in."""

import ast

BEGIN = "### BEGIN SOLUTION"
END = "### END SOLUTION"


def blank_solutions(source: str) -> str:
    """Replace every marked solution with a blank, such that the cell still runs."""
    lines = source.split("\n")
    kept: list[str] = []
    begin: int | None = None
    for index, line in enumerate(lines):
        marker = line.strip()
        if marker == BEGIN:
            if begin is not None:
                raise ValueError(f"line {index + 1}: {BEGIN} inside another solution")
            begin = index
        elif marker == END:
            if begin is None:
                raise ValueError(f"line {index + 1}: {END} has no {BEGIN} before it")
            indent = lines[begin].partition(BEGIN)[0]
            solution = "\n".join(lines[begin + 1 : index])
            if indent:
                kept.append(f"{indent}# Replace the next line with your code.")
                kept.append(f"{indent}raise NotImplementedError")
            else:
                kept += _blank_assignments(solution, begin + 1)
            begin = None
        elif begin is None:
            kept.append(line)
    if begin is not None:
        raise ValueError(f"line {begin + 1}: {BEGIN} has no {END} after it")
    return "\n".join(kept)


def _blank_assignments(solution: str, line_number: int) -> list[str]:
    """Raising at the top level would stop Run All, so each name gets a placeholder instead."""
    try:
        names = [_assigned_names(statement) for statement in ast.parse(solution).body]
    except SyntaxError as error:
        raise ValueError(f"line {line_number}: the solution is not Python: {error.msg}") from None
    if not names or not all(names):
        raise ValueError(
            f"line {line_number}: a solution that is not indented may only assign to names; "
            "to blank a function, put the markers inside its body"
        )
    distinct = dict.fromkeys(name for group in names for name in group)
    return [f"{name} = ...  # Replace the dots with your answer." for name in distinct]


def _assigned_names(node: ast.AST) -> list[str]:
    """The names that a plain assignment binds, or none if it is anything else."""
    match node:
        case ast.Name(id=name):
            return [name]
        case ast.AnnAssign(target=target):
            return _assigned_names(target)
        case ast.Assign(targets=parts) | ast.Tuple(elts=parts):
            groups = [_assigned_names(part) for part in parts]
            return [name for group in groups for name in group] if all(groups) else []
    return []
