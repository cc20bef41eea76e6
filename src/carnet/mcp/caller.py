"""Runs a verb as the agent that called the tool."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Mapping, Sequence

import anyio

from carnet.app.carnet import Carnet
from carnet.core.errors import CarnetError
from carnet.core.verbs import AGENT_VARIABLE
from carnet.hosts.payloads import text

_TIMEOUT = 50  # Hosts give a tool 60 seconds.
_LONGEST_OUTPUT = 20_000


def agent_environ(carnet: Carnet, meta: Mapping[str, object] | None) -> dict[str, str]:
    """One server can be asked by several sessions, so the session that a call names replaces any that was inherited."""
    environ = {**carnet.environ, "CARNET_HOME": carnet.home.root, AGENT_VARIABLE: "1", "NO_COLOR": "1"}
    profiles = [carnet.hosts.profile(name) for name in carnet.hosts.names()]
    inherited = {name for profile in profiles for name in (*profile.identity_variables, profile.session_variable)}
    for profile in profiles:
        if profile.session_variable and (session := text(meta, *profile.mcp_session_field)):
            kept = {name: value for name, value in environ.items() if name not in inherited}
            return kept | {profile.session_variable: session}
    return environ


async def run_verb(words: Sequence[str], environ: Mapping[str, str]) -> str:
    """Through the command line itself, so that each rule, check and message exists once."""
    command = [sys.executable, "-P", "-m", "carnet", *words]
    try:
        with anyio.fail_after(_TIMEOUT):
            ran = await anyio.run_process(
                command, env=environ, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT, check=False
            )
    except TimeoutError:
        raise CarnetError(f"Carnet did not answer within {_TIMEOUT} seconds. Try again.") from None
    except (OSError, ValueError) as error:
        raise CarnetError(f"Carnet could not run with these arguments: {error}.") from error
    output = ran.stdout.decode(errors="replace").strip()
    if len(output) > _LONGEST_OUTPUT:
        output = f"{output[:_LONGEST_OUTPUT]}\n[Cut after {_LONGEST_OUTPUT} characters. Ask for less.]"
    if ran.returncode:
        raise CarnetError(output)
    return output or "Done."
