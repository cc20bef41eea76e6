"""A wheel and a git URL each install, and work far from the checkout."""

import shutil
import sys

import pytest

from tests.support.hooked import CHECKOUT, HookedSession, bare_environment, decision
from tests.support.sandbox import open_sandbox


@pytest.fixture
def sandbox():
    with open_sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def source(sandbox):
    """A repository of what git would take from the checkout."""
    folder = sandbox.root / "source"
    shutil.copytree(CHECKOUT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for file in [CHECKOUT / name for name in ("pyproject.toml", "README.md", ".gitignore")]:
        shutil.copy(file, folder)
    sandbox.run("sh", "-ec", "git init -q && git add . && git commit -qm Source", cwd=folder)
    return folder


def wheel(sandbox, source):
    sandbox.run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
    return next(source.glob("dist/*.whl"))


def git_url(sandbox, source):
    return f"git+file://{source}"


def files_of(package):
    return {path.relative_to(package) for path in package.rglob("*") if "__pycache__" not in path.parts}


@pytest.mark.parametrize("form", [wheel, git_url])
def test_it_installs_and_works_outside_the_checkout(sandbox, source, form):
    environment = sandbox.root / "my tools"
    package = bare_environment(environment) / "carnet"
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "--ignore-installed")
    sandbox.run(environment / "bin/python", "-m", "pip", "install", *offline, form(sandbox, source))
    assert files_of(package) == files_of(source / "src/carnet")
    shutil.rmtree(source)

    carnet = environment / "bin/carnet"
    sandbox.run(carnet, "install", "claude-code", "--yes")
    assert str(CHECKOUT / "src") not in (sandbox.carnet_home / "libexec/hook").read_text()
    assert list(package.glob("hook/__pycache__/entry.*.pyc"))

    session = HookedSession(sandbox)
    session.say("Write the changelog.")
    assert decision(session.shell("make test && git push origin feature")) == "deny"
    assert "Write the changelog" in session.carnet("list").stdout
    sandbox.run(carnet, "doctor")

    (package / "store/deliveries.py").write_text('"""Half of it."""')
    assert "store/deliveries.py is missing or half-written" in sandbox.run(carnet, "doctor", check=False).stdout
