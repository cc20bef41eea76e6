"""`carnet service`, in a throwaway home whose PATH holds only a fake service manager."""

import plistlib
import sys

import pytest

from carnet.app.cockpit_address import announced


@pytest.fixture
def manager(world):
    """Writes the fake, and returns the file in which it notes its calls."""
    folder = world.user_home / "100% my bin"
    folder.mkdir()
    world.environ |= {"PATH": str(folder), "ANTHROPIC_API_KEY": "dummy-key", "CLAUDE_CONFIG_DIR": "/settings"}

    def fake(name, script=""):
        (folder / name).write_text(f'#!/bin/sh\necho "$@" >> "$HOME/calls"\n{script}\n')
        (folder / name).chmod(0o755)
        return world.user_home / "calls"

    return fake


def test_a_systemd_user_unit(world, manager, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    calls = manager("systemctl")
    world.cli("service", "status", status=1)
    world.cli("service", "install")
    unit = world.user_home / ".config/systemd/user/carnet.service"
    lines = unit.read_text().splitlines()
    assert f'ExecStart="{sys.executable}" "-P" "-m" "carnet" "serve"' in lines
    assert f'Environment="PATH={world.user_home}/100%% my bin"' in lines
    assert {'Environment="CLAUDE_CONFIG_DIR=/settings"', "KillMode=process", "StandardOutput=null"} <= set(lines)
    assert "dummy-key" not in unit.read_text()
    assert "--user enable carnet.service\n--user restart carnet.service" in calls.read_text()
    assert "running" in world.cli("service", "status")

    world.cli("service", "uninstall")
    assert not unit.exists() and calls.read_text().endswith("--user disable --now carnet.service\n")


def test_a_launchd_agent(world, manager, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    calls = manager("launchctl")
    world.cli("service", "install")
    world.cli("service", "install")
    [path] = (world.user_home / "Library/LaunchAgents").iterdir()
    agent = plistlib.loads(path.read_bytes())
    assert (agent["ProgramArguments"][-1], agent["EnvironmentVariables"]["CARNET_HOME"]) == ("serve", world.home.root)
    assert [call.split()[0] for call in calls.read_text().splitlines()] == ["bootstrap", "bootout", "bootstrap"]


def test_a_missing_or_failing_manager_says_why(world, manager, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    assert "carnet tick" in world.cli("service", "install", status=1)
    manager("systemctl", "echo 'Failed to connect to bus' >&2; exit 1")
    assert "Failed to connect to bus" in world.cli("service", "install", status=1)
    assert "installed but stopped" in world.cli("service", "status", status=1)


def test_installing_says_that_a_cockpit_started_by_hand_is_in_the_way(world, manager, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    manager("systemctl")
    with announced(world.home, "http://127.0.0.1:4000"):
        assert "already runs at http://127.0.0.1:4000" in world.cli("service", "install")
        assert "already runs" not in world.cli("service", "install")  # It may now be the service's own.
