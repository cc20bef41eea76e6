"""Finds plain calls in a script given on the command line, in any of the usual languages.

Strings and comments are set aside first, so that a call is seen only where it would run. Arguments are followed as far
as literals, and names assigned from literals, go.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from carnet.gate.risk import access
from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import like, words_of

_STRINGS = r"""(?s)(\b[fFrbB]{1,2})?(\"\"\"|\'\'\'|["'`])((?:\\.|(?!\2)[^\\])*+)(?:\2|\\?\Z)"""
_PYTHON_COMMENTS = r"#[^\n]*"
_OTHER_COMMENTS = r"(?<!\S)(?:#|//)[^\n]*|(?<!\S)/\*.{0,2000}?\*/"
_SLOT = "\x01(\\d+)\x01"
# A call, with or without brackets; or an assignment.
_STEPS = r"(?<![\w$])(?<!def )(?<!function )([\w.$:]++)(?:(\()| (?=\x01)|\s?=(?![=>~]))"
_TEMPORARY = "/tmp/tmp.XXXXXXXXXX"
_MAX_ARGUMENTS = 600  # Characters, strings aside.

_RUNS = (
    "system|.system|os.system|os.popen|popen|subprocess.run|subprocess.*call|subprocess.*output|subprocess.Popen|os.exec*|"
    "*execSync|*spawnSync|*execFileSync|*execFile|spawn|*.spawn|exec|cp.exec|child_process.exec|.exec|execa*|"
    "shell_exec|passthru|IO.popen|Open3.*|Kernel.system"
)
_RUNS_IF_IMPORTED = "run|call|check_call|check_output|Popen|getoutput"
_DELETES_TREE = "*rmtree|*remove_tree|*.rm_rf|*.rm_r|*.remove_dir|*.remove_entry*|*removeSync|rimraf*"
_DELETES = "os.remove|*unlink|*unlinkSync|File.delete|*rmSync|*rmdirSync|fs.rm|*.promises.rm|Deno.remove"
_OPENS = "open|io.open|File.open|codecs.open|fopen"
_READS = "*readFileSync|*readFile|*readTextFile*|File.read*|IO.read|file_get_contents|*.read_text|*.read_bytes"
_WRITES = "*writeFileSync|*writeFile|*writeTextFile*|File.write|file_put_contents|*.write_text|*.write_bytes"
_CLIENTS = "requests|httpx|session|client"
_NOT_CLIENTS = "responses|respx|*mock*|m|http|rest|cache|app|router"


def read_code(command: Command, code: str) -> None:
    _Script(command, code).read()


class _Script:
    def __init__(self, command: Command, code: str) -> None:
        self.command, self.shell = command, command.shell.child()
        self.strings: list[str] = []
        self.database = ""
        self.names: dict[str, list[str]] = {}
        comments = _PYTHON_COMMENTS if command.program == "python" else _OTHER_COMMENTS
        if command.program in ("perl", "ruby"):
            code = re.sub(r"(?:\bqx|%x)[({]([^(){}]*)[)}]", r"`\1`", code)
        self.code = re.sub(f"{_STRINGS}|{comments}", self._set_aside, code.replace("\x01", ""))
        for module, alias in re.findall(r"\bimport (subprocess|requests|os) as (\w+)", self.code)[:10]:
            self.code = re.sub(rf"\b{alias}\.", f"{module}.", self.code)
        self.names |= {name: [_TEMPORARY] for name in re.findall(r"TemporaryDirectory\(\) as (\w+)", self.code)}

    def read(self) -> None:
        for step in re.finditer(_STEPS, self.code):
            self.shell.reading.step()
            name, rest = step[1], self.code[step.end() : step.end() + _MAX_ARGUMENTS]
            arguments = list(_arguments(rest, bracketed=bool(step[2])))
            if step[0].endswith("="):
                self.names[name] = self._values(arguments[0])
            else:
                self._call(name, arguments, self.code[max(step.start() - _MAX_ARGUMENTS, 0) : step.start()])

    def _set_aside(self, found: re.Match[str]) -> str:
        prefix, quote, text = found.groups()
        if quote is None:
            return ""
        text = text.replace("\\n", "\n").replace(f"\\{quote}", quote)
        if "f" in (prefix or "").lower() or quote == "`":
            text = re.sub(r"\$?\{([^{}]*)\}", lambda hole: f"\x02{hole[1]}\x02", text)
        if quote == "`" and self.command.program in ("ruby", "perl", "php"):
            walk.run_script(self._filled(text), self.shell)
        self.strings.append(text)
        return f"\x01{len(self.strings) - 1}\x01"

    def _filled(self, template: str) -> str:
        return re.sub("\x02([^\x02]*)\x02", lambda hole: " ".join(self.names.get(hole[1], [UNKNOWN]))[:4096], template)

    def _values(self, expression: str) -> list[str]:
        """The items of a list, or else one value."""
        expression = expression.strip()
        if expression.startswith(("[", "(\x01")):
            return [self._value(item) for item in _arguments(expression[1:], bracketed=True) if item.strip()]
        return self.names.get(expression) or [self._value(expression)]

    def _value(self, expression: str) -> str:
        """Literals and known names, joined as a path unless they are added."""
        if re.search(r"mkdtemp|gettempdir|tmpdir|TemporaryDirectory", expression):
            return _TEMPORARY
        pieces = []
        expression = re.sub(r"(require|__import__)\(" + _SLOT + r"\)", "", expression)
        for slot, name, called in re.findall(_SLOT + r"|([\w$.]++)(\(?)", expression):
            if slot:
                text = self._filled(self.strings[int(slot)])
                is_home = text in ("~", "HOME") or text.startswith("~/")
                pieces.append(self.shell.context.user_home + text.removeprefix("HOME").lstrip("~") if is_home else text)
            elif like(name, "Dir.home|*.HOME") or (called and like(name, "*Path.home|*homedir")):
                pieces.append(self.shell.context.user_home)
            elif not called and not like(name, "os.environ|ENV|$ENV|."):
                pieces.append(" ".join(self.names.get(name, [UNKNOWN])))
        return ("" if "+" in expression else "/").join(pieces)[:4096] or UNKNOWN

    def _call(self, name: str, arguments: list[str], before: str) -> None:
        named = {key.strip(): value for key, equals, value in (text.partition("=") for text in arguments) if equals}
        arguments[0] = next((named[key] for key in ("args", "path", "file") if key in named), arguments[0])
        if self._runs(name):
            self._run(name, [text for text in arguments if not re.match(r"\s*(\w+\s*=|\{|\((?!\x01)|function)", text)])
        elif like(name, f"{_DELETES_TREE}|{_DELETES}"):
            from carnet.gate.risk.rules.deletion import delete

            path = self._value(arguments[0] if arguments[0].strip() else _receiver(name, before))
            delete(self.shell, path, recursive=like(name, _DELETES_TREE) or "recursive" in "".join(arguments[1:]))
        elif like(name, f"{_OPENS}|{_READS}|{_WRITES}|shutil.copy*|*.read"):
            self._open(name, arguments, before, named.get("mode", "".join(arguments[1:2])))
        elif like(name, "os.rename|os.replace|shutil.move|*renameSync") and len(arguments) == 2:
            walk.run_words(["mv", *map(self._value, arguments)], self.shell.child())
        elif like(name, "sqlite3.connect|Database|DatabaseSync"):
            self.database = self._value(arguments[0]).removeprefix("file:").partition("?")[0]
            access.read(self.shell, self.database)
        elif like(name, "*.execute|*.executescript|*.query|*.flushall|*.flushdb"):
            from carnet.gate.risk.rules.databases import is_scratch, run_query

            if not is_scratch(self.shell, self.database):
                run_query(self.command, "flushall" if ".flush" in name else self._value(arguments[0]))
        elif words := _as_command(name):
            walk.run_words([*words, *self._values(arguments[0])], self.shell.child())
        elif like(name, "*.sendmail|*.send_message") and "smtplib" in self.code and "localhost" not in self.strings:
            from carnet.gate.risk.rules.messages import send

            send(self.shell, self._values("".join(arguments[1:2])), self._value("".join(arguments[2:3])))
        elif name == "os.chdir":
            self.shell.cwd = self.shell.path(self._value(arguments[0]))
        else:
            self._request(name, arguments, named)

    def _runs(self, name: str) -> bool:
        if like(name, _RUNS_IF_IMPORTED):
            return "subprocess" in self.code
        return like(name, _RUNS) and (name != ".exec" or "child_process" in self.strings)

    def _run(self, name: str, arguments: list[str]) -> None:
        words = [word for argument in arguments for word in self._values(argument)]
        if len(words) == 1 and words[0] != UNKNOWN:
            walk.run_script(words[0], self.shell.child())
        elif len(words) > 1:
            walk.run_words(words[1:] if name.startswith("os.exec") else words, self.shell.child())

    def _open(self, name: str, arguments: list[str], before: str, mode: str) -> None:
        is_method = name.endswith(("_text", "_bytes"))
        path = self._value(_receiver(name, before) if is_method else arguments[0])
        if like(name, _WRITES) or (like(name, _OPENS) and self._value(mode)[0] in "wax>"):
            access.write(self.shell, path)
        else:
            access.read(self.shell, path)

    def _request(self, name: str, arguments: list[str], named: dict[str, str]) -> None:
        client, _, method = name.rpartition(".")
        if name == "fetch" or name.endswith(("Request", "urlopen")):
            positional = [text for text in arguments[1:2] if "=" not in text and name != "fetch"]
            sends = named.get("data", "".join(positional)).strip() not in ("", "None")
            given = re.search(r"method\W{0,3}" + _SLOT, ",".join(arguments))
            method = self.strings[int(given[1])] if given else "POST" if sends else "GET"
        elif like(client, _CLIENTS) and method == "request" and len(arguments) > 1:
            method, arguments = self._value(arguments[0]), arguments[1:]
        elif not like(method, "post|put|patch|delete") or like(client, _NOT_CLIENTS):
            return
        url = self._value(named.get("url", arguments[0]))
        is_address = url.startswith(("http://", "https://")) and not url.startswith("http://test")
        if is_address or (UNKNOWN in url and client in ("requests", "httpx")):
            from carnet.gate.risk.rules.http import request

            request(self.shell, method, url)


def _as_command(name: str) -> list[str]:
    """The command that does what a library's function does."""
    library, *path = name.split(".")
    if library == "stripe" and len(path) == 2:
        return ["stripe", "_".join(words_of(path[0])).removesuffix("s") + "s", path[1]]
    return {"keyring.get_password": ["keyring", "get"], "carnet": ["carnet"]}.get(name, [])


def _receiver(name: str, before: str) -> str:
    """What a method is called on: `path` in `path.read_text()`, or `Path("a")` in `Path("a").read_text()`."""
    if not name.startswith("."):
        return name.rpartition(".")[0]
    depth = 0
    for index in range(len(before) - 1, -1, -1):
        depth += (before[index] == ")") - (before[index] == "(")
        if depth < 0 or (depth == 0 and before[index] in " \n;=,"):
            return before[index + 1 :]
    return before


def _arguments(text: str, *, bracketed: bool) -> Iterator[str]:
    """Up to the closing bracket, or else to the end of the statement."""
    depth = start = 0
    for index, char in enumerate(text):
        depth += (char in "([{") - (char in ")]}")
        if depth < 0 or (depth == 0 and not bracketed and char in ";\n"):
            text = text[:index]
            break
        if depth == 0 and char == ",":
            yield text[start:index]
            start = index + 1
    yield text[start:]
