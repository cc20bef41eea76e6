"""Password managers, keychains and secret stores."""

from __future__ import annotations

from carnet.gate.risk.rules import reasons
from carnet.gate.risk.table import Rule

RULES = (
    Rule(
        "secrets.manager",
        "secrets.read",
        reasons.PRINTS_SECRET,
        """security find-generic-password|find-internet-password -w|-g
        security dump-keychain|export
        secret-tool lookup|search
        keyring get
        pass|gopass * !ls|list|find|search|init|git|insert|generate|edit|rm|mv|cp|version|sync
        op read
        op item|document get
        bw|rbw get|export
        keepassxc-cli show|export
        aws-vault|chamber export|read
        ansible-vault view|decrypt
        bw list items
        lpass show|export
        vault|bao read !sys/*
        vault|bao kv get
        doppler secrets $ !--only-names
        doppler secrets get|download
        infisical export
        gpg|gpg2 --export-secret-*
        gpg|gpg2 ... *.password-store/* -d|--decrypt
        getent shadow|gshadow
        docker-credential-osxkeychain|docker-credential-desktop|docker-credential-pass get
        sops -d|--decrypt
        sops decrypt
        heroku auth:token
        fly|flyctl auth token""",
        ("security find-generic-password -s npm -w", "pass show mail", "op read op://dev/db/pw", "vault kv get app/db"),
        ("security list-keychains", "pass ls", "vault status", "gpg --list-secret-keys"),
    ),
    Rule(
        "secrets.destroy",
        "data.destroy",
        reasons.DELETES_DATA,
        """vault|bao delete
        vault|bao kv ... delete|destroy
        vault|bao secrets disable
        op item|vault delete
        pass|gopass rm
        security delete-keychain
        gpg|gpg2 --delete-secret-*""",
        ("vault kv destroy -versions=1 app/db",),
        ("vault kv list app",),
    ),
)
