"""The kinds of action, with the level that each has until the person moves it."""

from __future__ import annotations

from carnet.core.actions import Level
from carnet.core.record import Record
from carnet.language.translation import mark


class Kind(Record):
    name: str
    level: Level
    description: str  # Pass it through `tr`.


KINDS: dict[str, Kind] = {
    kind.name: kind
    for kind in (
        Kind("git.push", "moderate", mark("Push a branch or a tag")),
        Kind("forge.write", "moderate", mark("Write on a forge or a tracker")),
        Kind("message.send", "moderate", mark("Send a message")),
        Kind("http.write", "moderate", mark("Write to a remote service")),
        Kind("system.change", "moderate", mark("Change the system")),
        Kind("remote.run", "moderate", mark("Run on another machine")),
        Kind("work.discard", "moderate", mark("Discard local work")),
        Kind("files.delete", "moderate", mark("Delete a folder")),
        Kind("run.launch", "moderate", mark("Launch an agent")),
        Kind("shell.unreadable", "moderate", mark("Run what Carnet cannot read")),
        Kind("pr.merge", "critical", mark("Merge a pull request")),
        Kind("git.push_protected", "critical", mark("Push to a protected branch")),
        Kind("git.force", "critical", mark("Force-push or delete a remote branch")),
        Kind("deploy", "critical", mark("Deploy or change infrastructure")),
        Kind("package.publish", "critical", mark("Publish a package")),
        Kind("payment", "critical", mark("Move money")),
        Kind("data.destroy", "critical", mark("Destroy data")),
        Kind("files.wipe", "critical", mark("Wipe files or a disk")),
        Kind("secrets.read", "critical", mark("Read credentials")),
        Kind("files.wipe_all", "forbidden", mark("Wipe the system or the home folder")),
        Kind("tamper", "forbidden", mark("Act as the human or switch Carnet off")),
    )
}

NEVER_LOWERED = frozenset({"pr.merge", "deploy", "files.wipe_all", "tamper"})
