"""Turns tree-sitter-bash's tree into statements.

The grammar finds where words and statements lie. It binds redirections and pipes to the wrong operand, and now and
then joins two lines, so chains are flattened here and grouped again as the shell would.
"""

from __future__ import annotations

import re
import time
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.machinery import ExtensionFileLoader, PathFinder

import tree_sitter

from carnet.gate.risk.shell import syntax
from carnet.gate.risk.shell.syntax import Block, Node, Perhaps, Redirect, Simple, Text, Word
from carnet.gate.risk.shell.words import read_word

# Recovering from an error takes the parser a time quadratic in the length of a pipeline, and nothing can interrupt it.
MAX_PIPES = 3000
_CHUNK = 256

_CHAINS = {"list", "pipeline", "redirected_statement", "negated_command", "heredoc_redirect", "variable_assignments"}
_COMMANDS = {"command", "declaration_command", "unset_command"}
_BLOCKS = {"program", "compound_statement", "do_group", "while_statement", "if_statement", "c_style_for_statement"}
_BRANCHES = {"elif_clause", "else_clause", "case_item"}
_EXPANSIONS = {"command_substitution", "process_substitution", "expansion", "arithmetic_expansion"}
_OPERATORS = {"&&", "||", "|", "|&", ";", "&"}

Span = tuple[int, int]


def parse(source: str, deadline: float) -> Node:
    """`deadline` is in this thread's processor time. Past it the parser is told that the text has ended."""
    if source.count("|") > MAX_PIPES:
        raise syntax.TooComplex
    masked = _masked(source) + b"\n"
    root = _tree(masked, deadline)
    if root.has_error and b"<<" in masked:
        # The grammar knows no `;` after the start of a here-document. To this reader, `&&` is the same.
        root = _tree(re.sub(rb"<<[^\n]*", lambda line: line[0].replace(b"; ", b"&&"), masked), deadline)
    if root.has_error:
        raise syntax.Unreadable
    return _Converter(source + "\n", root).statement(root)


def _tree(text: bytes, deadline: float) -> tree_sitter.Node:
    def chunk(offset: int, _: object) -> bytes:
        return text[offset : offset + _CHUNK] if time.thread_time() < deadline else b""

    root = tree_sitter.Parser(_language()).parse(chunk).root_node
    if time.thread_time() >= deadline:
        raise syntax.TooComplex
    return root


def _masked(source: str) -> bytes:
    """The same length in ASCII: the scanner can crash on other characters, and offsets then count characters."""
    masked = (source if source.isascii() else "".join(char if char.isascii() else "x" for char in source)).encode()
    if b"\n\\" in masked:  # It takes such a line, even in a here-document, for more of the command before.
        masked = re.sub(rb"\n\\[^\n']", b"\nxx", masked)
    if b"#" in masked:  # It sees a comment after an escaped space, and in the middle of some words.
        masked = re.sub(rb"(?<!\\)((?:\\\\)*)\\[ \t]#", rb"\1xxx", masked)
        masked = re.sub(rb"(?<=[^\s;&|(){$#`])#|(?<=\S\\\n)#", b"x", masked)
    masked = masked.replace(b">&-", b">&1").replace(b"<&-", b"<&0")  # It takes no argument after those.
    masked = masked.replace(b"<>", b">>")  # It does not know this one, which also opens a file to write.
    return masked.translate(bytes.maketrans(b"\0\r\v\f", b"xxxx"))


@cache
def _language() -> tree_sitter.Language:
    # The grammar's package imports importlib.resources, which takes longer than the rest of a verdict.
    package = PathFinder.find_spec("tree_sitter_bash")
    spec = package and PathFinder.find_spec("tree_sitter_bash._binding", package.submodule_search_locations)
    if spec and isinstance(spec.loader, ExtensionFileLoader):
        grammar = spec.loader.create_module(spec)
        spec.loader.exec_module(grammar)
    else:
        grammar = __import__("tree_sitter_bash")
    return tree_sitter.Language(grammar.language())


class _Stage:
    """One command of a chain, while its words and redirections are being gathered."""

    def __init__(self, operator: str, body: Node | None = None) -> None:
        self.operator = operator  # What joins it to the stage before.
        self.body = body
        self.spans: list[Span] = []
        self.redirects: list[Redirect] = []


class _Converter:
    def __init__(self, source: str, root: tree_sitter.Node) -> None:
        self.source = source
        self.closings = {node.start_byte: node.end_byte for node in _descendants(root) if _closes(node)}

    def statement(self, node: tree_sitter.Node) -> Node:
        if node.type == "if_statement":
            then = next(index for index, child in enumerate(node.children) if child.type == "then")
            return Block((self._block(node.children[:then]), Perhaps(self._block(node.children[then:]))))
        if node.type in _BLOCKS or node.type in ("subshell", "case_statement"):
            return self._block(node.children).replace(subshell=node.type == "subshell")
        if node.type in _BRANCHES:
            return Perhaps(self._block(node.children))
        if node.type == "for_statement":
            values = tuple(self._word(value.byte_range) for value in node.children_by_field_name("value"))
            body = self.statement(node.children[-1])
            return syntax.Loop(self._text(node.children[1]), values or ((syntax.Variable("@", True),),), body)
        if node.type == "function_definition":
            name, *rest = node.named_children
            return syntax.Function(self._text(name), self._block(rest))
        if node.type in _CHAINS or node.type in _COMMANDS or node.type.endswith(("_redirect", "_assignment")):
            return self._chain(node)
        # A test, an arithmetic expression or a pattern: only its substitutions run.
        return Simple(((Text(":"),), self._word(node.byte_range)))

    def _block(self, nodes: Iterable[tree_sitter.Node]) -> Block:
        statements: list[Node] = []
        for node in nodes:
            if node.type == "&" and statements:
                statements[-1] = Block((statements[-1],), subshell=True)
            elif node.is_named and node.type != "comment":
                statements.append(self.statement(node))
        return Block(tuple(statements))

    def _chain(self, top: tree_sitter.Node) -> Node:
        stages = [_Stage(";")]
        pending = [top]
        while pending:
            node = pending.pop()
            if node.type == "heredoc_redirect":
                stages[-1].redirects.append(self._document(node))
            if node.type in _CHAINS:
                pending.extend(reversed(node.children))
            elif node.type in _OPERATORS:
                stages.append(_Stage(node.type))
            elif node.type in _COMMANDS:
                for child in node.children:
                    self._gather(child, stages)
            elif node.type.endswith("_statement") or node.type in ("subshell", "test_command", "function_definition"):
                stages[-1].body = self.statement(node)
            elif node.is_named and node.type not in ("heredoc_start", "heredoc_body", "heredoc_end"):
                self._gather(node, stages)
        return self._grouped(stages)

    def _gather(self, node: tree_sitter.Node, stages: list[_Stage]) -> None:
        if node.type in ("comment", "file_descriptor"):
            return
        if node.type == "subshell":  # After `time`.
            stages.append(_Stage(";", self.statement(node)))
            return
        # A word can take in the line break before it.
        start = node.end_byte - len(self._text(node).lstrip(" \t\n"))
        if self._starts_line(start) and (stages[-1].spans or stages[-1].redirects):
            stages.append(_Stage(";"))
        spans = stages[-1].spans
        if node.type in ("file_redirect", "herestring_redirect"):
            self._redirect(node, stages)
        elif spans and not self.source[spans[-1][1] : start].replace("\\\n", ""):
            spans[-1] = (spans[-1][0], node.end_byte)
        else:
            spans.append((start, node.end_byte))

    def _starts_line(self, index: int) -> bool:
        while self.source.endswith((" ", "\t", "\\\n"), 0, index) and not self.source.endswith("\\\\\n", 0, index):
            index -= 2 if self.source[index - 1] == "\n" else 1
        return self.source.endswith("\n", 0, index)

    def _redirect(self, node: tree_sitter.Node, stages: list[_Stage]) -> None:
        operator, *words = (child for child in node.children if child.type != "file_descriptor")
        if words:
            stages[-1].redirects.append(self._destination(node, operator.type, words))
        for word in words:
            self._gather(word, stages)

    def _destination(self, node: tree_sitter.Node, operator: str, words: list[tree_sitter.Node]) -> Redirect:
        """Removes the words that it uses."""
        start, end = words.pop(0).byte_range
        while words and words[0].start_byte == end:
            end = words.pop(0).end_byte
        name = "<<" if operator == "<<<" else operator
        if self._text(node).startswith("2>"):
            name = "2" + name
        return Redirect(name, self._word((start, end)))

    def _document(self, node: tree_sitter.Node) -> Redirect:
        parts = {child.type: child for child in node.children}
        if "heredoc_body" not in parts:
            return Redirect("<<", ())
        start, end = parts["heredoc_body"].byte_range
        if any(quote in self._text(parts["heredoc_start"]) for quote in "'\"\\"):
            return Redirect("<<", (Text(self.source[start:end], True),))
        return Redirect("<<", read_word(self.source, start, end, self.closings, document=True))

    def _grouped(self, stages: list[_Stage]) -> Node:
        pipelines: list[tuple[str, list[Node]]] = []
        for stage in stages:
            body = stage.body or Simple(tuple(map(self._word, stage.spans)))
            if not stage.operator.startswith("|") or stage.operator == "||":
                pipelines.append((stage.operator, []))
            pipelines[-1][1].append(syntax.Redirected(body, tuple(stage.redirects)) if stage.redirects else body)
        statements: list[Node] = []
        for operator, nodes in pipelines:
            statement = syntax.Pipeline(tuple(nodes)) if len(nodes) > 1 else nodes[0]
            statements.append(Perhaps(statement) if operator == "||" else statement)
        return Block(tuple(statements)) if len(statements) > 1 else statements[0]

    def _word(self, span: Span) -> Word:
        return read_word(self.source, *span, self.closings)

    def _text(self, node: tree_sitter.Node) -> str:
        return self.source[node.start_byte : node.end_byte]


def _closes(node: tree_sitter.Node) -> bool:
    return node.type in _EXPANSIONS or node.type == "subshell"


def _descendants(root: tree_sitter.Node) -> Iterator[tree_sitter.Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(node.named_children)
