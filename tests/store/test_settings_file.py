from pathlib import Path

import pytest

from carnet.core.errors import BadFile
from carnet.store.settings_file import load_settings


def save(world, content):
    path = Path(world.home.settings)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_settings_are_read_as_people_save_them(world, encoding, line_end):
    save(
        world, line_end.join(["# réglages", 'Language = "FR"', 'Require-Count = "no"', "port = 9000"]).encode(encoding)
    )
    settings = load_settings(world.home)
    assert (settings.language, settings.require_count, settings.port) == ("fr", False, 9000)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"mode = 'loud'", "terminal, cards"),
        (b"colour = 1", "Unknown setting"),
        (b"mode = = 1", "Invalid"),
        (b"# \xe9", "UTF-8"),
        (b"port = -1", "whole number"),
    ],
)
def test_a_mistake_is_named_with_its_file_line_and_cause_and_stops_nothing(world, claude, line, cause):
    path = save(world, b"language = 'en'\n" + line + b"\n")
    with pytest.raises(BadFile, match=cause) as raised:
        load_settings(world.home)
    assert str(path) in str(raised.value) and "line 2" in str(raised.value)
    claude.prompt("fix a")
    shown = world.cli("list")
    assert "line 2" in shown and "#1" in shown


def test_changing_a_setting_keeps_comments_and_refuses_a_wrong_value(world):
    path = save(world, b"# mine\nMode = 'terminal'\n")
    world.cli("config", "mode", "cards")
    world.cli("config", "notify_hosts", "codex=nothing")
    world.cli("config", "port", "9000")
    world.cli("config", "mode", "loud", status=1)
    settings = load_settings(world.home)
    assert (settings.mode, settings.notify_hosts, settings.port) == ("cards", {"codex": "nothing"}, 9000)
    assert "# mine" in path.read_text()


def test_a_line_added_by_hand_at_the_end_is_a_setting_of_its_own(world):
    world.cli("config", "notify_hosts", "codex=nothing")
    save(world, Path(world.home.settings).read_bytes() + b"port = 9000\n")
    assert load_settings(world.home).port == 9000


def test_a_misspelt_name_is_told_once_and_can_be_reset(world):
    save(world, b"langage = 'fr'\nport = 9000\n")
    assert world.cli("config", status=1).count("line 1") == 1
    world.cli("config", "langage", "--reset")
    assert load_settings(world.home).port == 9000
    world.cli("config", "langage", "--reset", status=1)


def test_a_public_url_needs_its_scheme(world):
    assert "https://" in world.cli("config", "public_url", "carnet.example", status=1)
