"""Compares the text that the source translates with the French catalogue.

`python -m tests.support.catalogue [PATH-PREFIX]` prints the problems, those of matching files only if given a prefix.
"""

import ast
import json
import string
import sys
from pathlib import Path

import jinja2

ROOT = Path(__file__).resolve().parents[2]
TEXT_ARGUMENTS = {"tr": slice(0, 1), "mark": slice(0, 1), "tr_count": slice(1, 3)}


def python_texts(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            for argument in call.args[TEXT_ARGUMENTS.get(name, slice(0))]:
                yield from literals(argument)


def template_texts(source):
    environment = jinja2.Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
    for call in environment.parse(source).find_all(jinja2.nodes.Call):
        for argument in call.args[TEXT_ARGUMENTS.get(getattr(call.node, "name", None), slice(0))]:
            yield from literals(argument)


def literals(node):
    match node:
        case ast.Constant(value=str(text)) | jinja2.nodes.Const(value=str(text)):
            yield text
        case ast.IfExp(body=one, orelse=other) | jinja2.nodes.CondExpr(expr1=one, expr2=other):
            yield from literals(one)
            yield from literals(other)


def placeholders(text):
    try:
        return {name for _, name, _, _ in string.Formatter().parse(text) if name}
    except ValueError:  # A lone brace, in text that is never formatted.
        return set()


def used_texts(root):
    for pattern, extract in (("*.py", python_texts), ("*.html", template_texts)):
        for path in sorted((root / "src").rglob(pattern)):
            for text in dict.fromkeys(extract(path.read_text(encoding="utf-8"))):
                yield path.relative_to(root), text


def french_entries(root):
    for path in sorted((root / "src/carnet/language/fr").glob("*.json")):
        for english, french in json.loads(path.read_text(encoding="utf-8")).items():
            yield path.relative_to(root), english, french


def problems(root=ROOT):
    """One line for each problem, starting with the file to look at."""
    used = list(used_texts(root))
    wanted = {text for _, text in used}
    found, first_seen = [], {}
    for path, english, french in french_entries(root):
        other_path, other_french = first_seen.setdefault(english, (path, french))
        if english not in wanted:
            found.append(f"{path}: unused: {shown(english)}")
        if french != other_french:
            found.append(f"{path}: conflicting: {shown(english)} is {shown(other_french)} in {other_path.name}")
        if placeholders(english) != placeholders(french):
            found.append(f"{path}: placeholders differ: {shown(english)}")
    return found + [f"{path}: missing: {shown(text)}" for path, text in used if text not in first_seen]


def shown(text):
    return json.dumps(text, ensure_ascii=False)


if __name__ == "__main__":
    lines = [line for line in problems() if line.startswith(tuple(sys.argv[1:]) or "")]
    print("\n".join(lines) or "The French catalogue is complete.")
    sys.exit(bool(lines))
