"""Follows statements in order, and hands each command that they would run to the rules.

Each function returns what its statement would print, as far as that is known, since the next may run it.
"""

from __future__ import annotations

import os
from collections.abc import Sequence

from carnet.gate.risk import access, dispatch
from carnet.gate.risk.shell import syntax
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import BREAK, UNKNOWN, Node, Substitution, Text, TooComplex, Variable, Word
from carnet.gate.risk.shell.words import is_name, read_plain

MAX_LENGTH = 200_000
MAX_DEPTH = 16
MAX_WORDS = 2000  # In one command or loop, once expanded.
_DECLARATIONS = ("export", "local", "declare", "readonly", "typeset")


def read(source: str, shell: Shell) -> Node:
    if len(source) > MAX_LENGTH:
        raise TooComplex
    if plain := read_plain(source.strip()):
        return plain
    from carnet.gate.risk.shell.tree import parse

    # A backslash before a carriage return does not continue the line.
    return parse(source.replace("\\\r\n", "\\x\n").replace("\r\n", "\n"), shell.reading.deadline)


def run_call(source: str, shell: Shell) -> None:
    run_script(source, shell)
    while shell.reading.at_exit:
        shell.reading.at_exit.pop()()


def run_script(source: str, shell: Shell, stdin: str | None = None) -> str:
    try:
        node = read(source.replace(BREAK, " "), shell)
    except syntax.Unreadable:
        from carnet.gate.risk.shell.rough import skim

        skim(source, shell)
        return UNKNOWN
    return _deeper(node, shell, stdin)


def run_words(words: Sequence[str], shell: Shell, stdin: str | None = None) -> str:
    """Runs what a wrapper was given."""
    return _deeper(syntax.Simple(tuple((Text(word, True),) for word in words)), shell, stdin)


def assign(shell: Shell, name: str, value: str, *, export: bool = False) -> None:
    if len(value) > MAX_LENGTH:
        raise TooComplex
    shell.variables[name] = value
    if export:
        shell.exported.add(name)


def set_arguments(shell: Shell, arguments: Sequence[str]) -> None:
    shell.variables |= {str(number): "".join(arguments[number - 1 : number]) for number in range(1, 10)}
    shell.variables |= {"@": BREAK.join(arguments), "*": " ".join(arguments)}


def _deeper(node: Node, shell: Shell, stdin: str | None) -> str:
    if shell.depth > MAX_DEPTH:
        raise TooComplex
    shell.depth += 1
    output = _run(node, shell, stdin)
    shell.depth -= 1
    return output


def _run(node: Node, shell: Shell, stdin: str | None) -> str:
    shell.reading.step()
    output = ""
    match node:
        case syntax.Simple(words):
            output = _simple(words, shell, stdin)
        case syntax.Redirected():
            output = _redirected(node, shell, stdin)
        case syntax.Block(statements, subshell):
            inner = shell.child() if subshell else shell
            output = "".join(_run(statement, inner, stdin) for statement in statements)
        case syntax.Pipeline(stages):
            for stage in stages:
                stdin = output = _run(stage, shell.child(), stdin)
        case syntax.Perhaps(body):
            output = _perhaps(body, shell, stdin)
        case syntax.Loop():
            output = _loop(node, shell, stdin)
        case syntax.Function(name, body):
            shell.functions[name] = body
    if len(output) > MAX_LENGTH:
        raise TooComplex
    return output


def _perhaps(body: Node, shell: Shell, stdin: str | None) -> str:
    """Whatever the branch changes is unknown afterwards, unless the branch is the first to give it a value."""
    branch = shell.child()
    output = _run(body, branch, stdin)
    for name, value in branch.variables.items():
        shell.variables[name] = value if shell.variables.get(name, value) == value else UNKNOWN
    shell.cwd = shell.cwd if branch.cwd == shell.cwd else UNKNOWN
    shell.exported, shell.functions = branch.exported, branch.functions
    return output if syntax.DOWNLOADED in output else ""


def _loop(loop: syntax.Loop, shell: Shell, stdin: str | None) -> str:
    values = list(dict.fromkeys(field for word in loop.values for field in _fields(word, shell)))
    if len(values) > MAX_WORDS:
        raise TooComplex
    output = ""
    for value in values or [UNKNOWN]:
        assign(shell, loop.variable, value)
        output += _run(loop.body, shell, stdin)
    return output


def _redirected(node: syntax.Redirected, shell: Shell, stdin: str | None) -> str:
    outputs: list[tuple[str, str]] = []
    for redirect in node.redirects:
        word = _value(redirect.word, shell)
        if redirect.operator == "<<":
            stdin = word
        elif redirect.operator == "<":
            access.read(shell, word)
            stdin = shell.content(word)
        elif word != "/dev/null" and not (redirect.operator.endswith("&") and word.isdigit()):
            outputs.append((redirect.operator, shell.path(word)))
    output = _run(node.body, shell, stdin)
    for operator, path in outputs:
        access.write(shell, path, UNKNOWN if operator[0] == "2" else output, append=">>" in operator)
    return "" if any(operator[0] != "2" for operator, _ in outputs) else output


def _simple(words: Sequence[Word], shell: Shell, stdin: str | None) -> str:
    count = next((index for index, word in enumerate(words) if not _is_assignment(word)), len(words))
    declares = count < len(words) and words[count] in [(Text(name),) for name in _DECLARATIONS]
    fields: list[str] = []
    for word in words[count:]:
        fields += [_assignment(word, shell)] if declares and _is_assignment(word) else _fields(word, shell)
    inner = shell.child() if count and fields else shell
    for word in words[:count]:
        name, _, value = _assignment(word, inner).partition("=")
        assign(inner, name, value, export=bool(fields))
    if count:
        access.change_variables(inner)
    if len(fields) > MAX_WORDS:
        raise TooComplex
    if not fields:
        return ""
    if fields[0] in inner.functions:
        return _call(fields, inner, stdin)
    return dispatch.apply(Command(fields, inner, stdin))


def _call(fields: list[str], shell: Shell, stdin: str | None) -> str:
    body = shell.functions.pop(fields[0])  # So that a recursive function is followed once.
    outer = {name: value for name, value in shell.variables.items() if not is_name(name)}
    set_arguments(shell, fields[1:])
    output = _deeper(body, shell, stdin)
    shell.variables = {name: value for name, value in shell.variables.items() if is_name(name)} | outer
    shell.functions[fields[0]] = body
    return output


def _is_assignment(word: Word) -> bool:
    if not word or not isinstance(first := word[0], Text) or first.quoted:
        return False
    return "=" in first.text and is_name(first.text.partition("=")[0].removesuffix("+").partition("[")[0])


def _assignment(word: Word, shell: Shell) -> str:
    """As `NAME=value`."""
    assert isinstance(word[0], Text)
    name, _, start = word[0].text.partition("=")
    value = _value((Text(start), *word[1:]), shell)
    if start.startswith("("):
        value = BREAK + value[1:].removesuffix(")")
    if name.endswith("+"):
        name = name[:-1]
        value = shell.value(name) + value
    return f"{name}={value.strip(BREAK)}"


def _value(word: Word, shell: Shell) -> str:
    return _with_home(word, "".join(_part(part, shell) for part in word), shell)


def _fields(word: Word, shell: Shell) -> list[str]:
    """The arguments that one word becomes."""
    text = ""
    for part in word:
        if len(text) > MAX_LENGTH:
            raise TooComplex
        value = _part(part, shell)
        text += value if part.quoted or isinstance(part, Text) else BREAK.join(value.split())
    fields = [field for field in text.split(BREAK) if field]
    if "{" in text and any(isinstance(part, Text) and not part.quoted and "{" in part.text for part in word):
        fields = [variant for field in fields for variant in _unbraced(field)]
    if not fields and any(part.quoted for part in word) and Variable("@", True) not in word:
        return [""]
    return [_with_home(word, field, shell) for field in fields]


def _with_home(word: Word, text: str, shell: Shell) -> str:
    if not text.startswith("~") or not isinstance(word[0], Text) or word[0].quoted or not word[0].text:
        return text
    user, slash, rest = text[1:].partition("/")
    folders = {"": shell.value("HOME"), "+": shell.cwd, "-": shell.value("OLDPWD"), "root": "/root"}
    return folders.get(user, os.path.join(os.path.dirname(shell.context.user_home), user)) + slash + rest


def _unbraced(text: str) -> list[str]:
    done, pending = [], [text]
    while pending:
        text = pending.pop()
        comma = text.find(",", max(text.find("{"), 0))
        start, end = text.rfind("{", 0, max(comma, 0)), text.find("}", comma)
        if min(comma, start, end) < 0:
            done.append(text)
        else:
            pending += [text[:start] + item + text[end + 1 :] for item in reversed(text[start + 1 : end].split(","))]
        if len(done) + len(pending) > min(MAX_WORDS, MAX_LENGTH // (len(text) + 1)) + 1:
            raise TooComplex
    return done


def _part(part: Text | Variable | Substitution, shell: Shell) -> str:
    if isinstance(part, Text):
        return part.text
    if isinstance(part, Substitution):
        output = run_script(part.script, shell.child())
        if not part.as_file:
            return output.rstrip("\n")
        path = f"/dev/fd/{len(shell.reading.written) + 10}"
        shell.reading.written[path] = output
        return path
    value, operand = shell.value(part.name), _value(part.operand, shell)
    if part.operator.endswith(("-", "=")) and value in ("", UNKNOWN) and operand:
        return operand
    return value
