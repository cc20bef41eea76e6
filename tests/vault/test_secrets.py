import base64
import json
import os
import re
import signal
import subprocess
import sys

import keyring
import pytest
from hypothesis import given
from hypothesis import strategies as st
from keyring.backend import KeyringBackend

from carnet.app.memory import secrets as vault
from carnet.store.secrets import Secrets
from carnet.vault.masking import Masker
from tests.support.waiting import wait_until

VALUE = "plum/orchard+42"
CARNET = [sys.executable, "-m", "carnet"]


@pytest.fixture
def stored(world):
    world.environ["PYTHON_KEYRING_BACKEND"] = os.environ["PYTHON_KEYRING_BACKEND"]
    world.cli("secret", "set", "TOKEN", stdin=f"{VALUE}\n")


def run(world, script, cwd=None):
    command = [*CARNET, "secret", "run", "TOKEN", "--", "sh", "-c", script]
    return subprocess.run(
        command, env=world.environ, cwd=cwd or world.project, input="", capture_output=True, text=True, timeout=60
    )


def files_holding_the_value(world):
    return [path.name for path in world.user_home.rglob("*") if path.is_file() and VALUE.encode() in path.read_bytes()]


def test_a_command_gets_the_value_and_its_output_and_status_come_back_masked(world, stored):
    done = run(world, 'echo "${#TOKEN} $TOKEN"; printf %s "$TOKEN" | base64; echo "$TOKEN" >&2; exit 7')
    assert (done.returncode, done.stdout, done.stderr) == (7, "15 [secret TOKEN]\n[secret TOKEN]\n", "[secret TOKEN]\n")
    assert world.cli("secret", "uses").split()[2:] == ["TOKEN", "human", "sh"]


@pytest.mark.parametrize("printer", ["printf %s", "echo"])
def test_a_value_long_enough_for_base64_to_wrap_is_masked(world, stored, printer):
    world.cli("secret", "set", "TOKEN", stdin=VALUE * 8)
    assert run(world, f'{printer} "$TOKEN" | base64').stdout == "[secret TOKEN]\n"


def test_a_signal_reaches_the_command_and_its_death_by_one_is_passed_on(world, stored):
    assert run(world, "kill -KILL $$").returncode == -signal.SIGKILL
    script = "trap 'exit 9' TERM; touch ready; for i in $(seq 600); do sleep 0.1; done"
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    process = subprocess.Popen(
        [*CARNET, "secret", "run", "TOKEN", "--", "sh", "-c", script], env=world.environ, cwd=world.project, **quiet
    )
    try:
        wait_until((world.project / "ready").exists, "the command starts")
        process.terminate()
        assert process.wait(60) == 9
    finally:
        process.kill()


def test_a_secret_is_usable_only_where_it_is_allowed(world, stored, tmp_path):
    refused = run(world, "echo ran", cwd=tmp_path)
    assert (refused.returncode, refused.stdout) == (1, "")
    outsider = world.agent(cwd=str(tmp_path))
    outsider.prompt("ok")
    outsider.cli("secret", "run", "TOKEN", "--", "true", status=1)
    outsider.cli("secret", "allow", "TOKEN", status=1)
    world.cli("secret", "allow", "TOKEN", cwd=tmp_path)
    assert run(world, "echo ran", cwd=tmp_path).stdout == "ran\n"


def test_a_pasted_value_is_redacted_and_only_the_vault_ever_holds_it(world, claude, stored):
    claude.prompt(f"the key is x{VALUE}, use it")
    claude.shell(f"curl -d {VALUE} https://example.com/{VALUE}; mail {VALUE}@example.com")
    claude.stop(f"Card C1 waits with {VALUE}.\ncarnet: todo 1 · 1 open")
    claude.cli("remember", f"The token is {VALUE}")
    assert world.task(1).text == "the key is x[secret TOKEN], use it"
    assert files_holding_the_value(world) == ["values.json"]
    assert os.stat(world.home.path("vault", "values.json")).st_mode & 0o077 == 0
    world.cli("secret", "remove", "TOKEN")
    assert files_holding_the_value(world) == []


@pytest.mark.parametrize("value", ['plum"orchard\\é', "plum orchard\nin bloom"])
def test_a_value_escaped_in_a_tools_arguments_is_redacted_too(world, claude, value):
    world.cli("secret", "set", "TOKEN", stdin=value)
    claude.prompt(f"send {value} {json.dumps(value)} {json.dumps(value, ensure_ascii=False)}")
    assert world.task(1).text == 'send [secret TOKEN] "[secret TOKEN]" "[secret TOKEN]"'


@pytest.mark.parametrize("user", ["me", "dev", "root"])
def test_a_value_within_a_basic_authorization_header_is_masked(user):
    masker = Masker({"TOKEN": VALUE})
    shown = masker.feed(base64.b64encode(f"{user}:{VALUE}".encode())) + masker.finish()
    assert re.fullmatch(rb"\w{4,8}\[secret TOKEN\]\w?=*", shown)


def test_an_agent_asks_by_name_and_learns_only_that_it_is_ready(world, claude):
    claude.prompt("ok")
    assert "secret set TOKEN" in claude.cli("secret", "ask", "TOKEN", "--why", "to call the API")
    claude.cli("secret", "set", "TOKEN", stdin="mine", status=1)
    world.cli("secret", "set", "TOKEN", stdin=VALUE)
    context = claude.prompt("ok").context
    assert "TOKEN is ready" in context and VALUE not in context


def test_a_value_given_in_another_directory_leaves_word_of_what_remains_to_do(world, claude, tmp_path):
    claude.cli("secret", "ask", "TOKEN")
    assert f"waits for it in {world.project}" in world.cli("secret", "set", "TOKEN", stdin=VALUE, cwd=tmp_path)
    assert "carnet secret allow TOKEN" in world.cli("inbox")
    world.cli("secret", "deny", "TOKEN")
    assert "declined" in claude.prompt("ok").context


def test_the_command_keeps_the_descriptors_that_the_shell_opened(world, stored):
    command = ["sh", "-c", '"$@" 3>out', "sh", *CARNET, "secret", "run", "TOKEN", "--", "sh", "-c", "echo kept >&3"]
    subprocess.run(command, env=world.environ, cwd=world.project, input=b"", timeout=60, check=True)
    assert (world.project / "out").read_text() == "kept\n"


def test_the_gate_judges_the_inner_command(claude):
    assert claude.shell("carnet secret run TOKEN -- npm publish").decision == "deny"
    assert claude.shell("carnet secret run TOKEN -- npm test").decision == "neutral"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(("set", f"TOKEN={VALUE}"), 1), (("set", "TOKEN", VALUE), 2), (("set", "TOKEN"), 1), (("run", "TOKEN"), 2)],
)
def test_a_mistake_stores_nothing_and_does_not_repeat_the_value(world, arguments, status):
    assert VALUE not in world.cli("secret", *arguments, stdin="\n", status=status)
    assert world.listing("secret", "list") == []


class Keyring(KeyringBackend):
    priority = 5
    viable = False  # Keeps the library from finding it by itself.

    def __init__(self):
        self.values = {}

    def get_password(self, service, username):
        return self.values.get((service, username))

    def set_password(self, service, username, password):
        self.values[service, username] = password


def test_with_a_keyring_no_file_holds_the_value(world, claude, monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", Keyring())
    world.cli("secret", "set", "TOKEN", stdin=VALUE)
    claude.prompt(f"use {VALUE}")
    with world.carnet.reading() as work:
        known = Secrets(work.db).every()
    assert vault.values_of(world.carnet, known) == {"TOKEN": VALUE}
    assert files_holding_the_value(world) == []


def test_a_keyring_that_fails_is_reported_without_the_value(world, monkeypatch):
    def fail(*arguments):
        raise OSError(f"cannot handle {arguments}")

    monkeypatch.setattr(keyring.core, "_keyring_backend", Keyring())
    world.cli("secret", "set", "TOKEN", stdin=VALUE)
    monkeypatch.setattr(Keyring, "set_password", fail)
    monkeypatch.setattr(Keyring, "delete_password", fail)
    refusal = world.cli("secret", "set", "OTHER", stdin=VALUE, status=1)
    assert "keyring refused" in refusal and VALUE not in refusal
    assert "may still hold TOKEN" in world.cli("secret", "remove", "TOKEN", status=1)
    assert world.listing("secret", "list") == []


@given(st.lists(st.sampled_from(["abab", "ababcd", "ab", "a", "c", " "])), st.integers(1, 7))
def test_masking_is_the_same_wherever_the_chunks_are_cut(pieces, size):
    data = "".join(pieces).encode()
    whole, cut = (Masker({"A": "abab", "B": "ababcd"}) for _ in range(2))
    expected = whole.feed(data) + whole.finish()
    assert (
        b"".join(cut.feed(data[start : start + size]) for start in range(0, len(data), size)) + cut.finish() == expected
    )
    assert b"abab" not in expected


def test_output_that_cannot_begin_a_value_is_not_held_back():
    assert Masker({"TOKEN": VALUE}).feed(b"Continue? plum") == b"Continue? "
