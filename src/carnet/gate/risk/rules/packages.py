"""Package managers of programming languages: publishing, and installing outside the project."""

from __future__ import annotations

from carnet.gate.risk.rules import reasons
from carnet.gate.risk.table import Rule

_NOT_LOCAL = "!--registry=*//localhost*|--registry=*//127.0.0.1*|--repository-url=*//localhost*"
_UNRELEASED = "!--snapshot|--skip=*publish*|--skip-publish|-v"

RULES = (
    Rule(
        "package.publish",
        "package.publish",
        reasons.PUBLISHES,
        f"""npm|pnpm|yarn|bun|lerna|changeset|jsr|deno|vsce|ovsx publish|unpublish|deprecate {_NOT_LOCAL}
        npm dist-tag|owner add|rm
        yarn npm|changeset publish
        twine|anaconda|cabal|stack|luarocks|conan upload {_NOT_LOCAL}
        uv|poetry|hatch|flit|pdm|rye|maturin|pixi publish|upload
        rush|wasm-pack|opam|nimble|expo publish
        rebar3 hex publish
        buf|ollama push
        setup.py ... upload
        skopeo copy * docker://*
        cargo publish|yank !-n
        cargo release --execute|-x
        cargo workspaces|ws publish
        ko publish
        swift package-registry publish
        web-ext sign
        gem push|yank
        mvn|mvnw deploy|deploy:*|release:perform|jib:build !-pl=deploy
        mvn|mvnw ... deploy|release:perform $ !-pl|-P
        dotnet nuget push|delete
        nuget|choco push
        pod trunk|repo push|delete
        dart|flutter pub publish !-n
        goreleaser release {_UNRELEASED}
        goreleaser $ {_UNRELEASED}
        semantic-release|release-it|np !-d|--preview|--print
        huggingface-cli|hf upload
        ansible-galaxy collection publish
        snapcraft upload|release""",
        ("pnpm -r publish", "twine upload dist/*", "gem push a.gem", "./mvnw clean deploy", "npx changeset publish"),
        ("npm publish --dry-run", "npm pack", "twine check dist/*", "goreleaser release --snapshot", "mvn install"),
    ),
    Rule(
        "package.global",
        "system.change",
        reasons.INSTALLS,
        """npm|pnpm|bun install|i|add|uninstall|remove|rm|un|update|up|upgrade -g|--global|--location=global
        yarn global add|remove|upgrade
        pip install|uninstall --break-system-packages
        pipx install|uninstall --global
        uv pip install|uninstall --system""",
        ("npm i -g typescript", "pip3 install --break-system-packages httpie"),
        ("npm ls -g", "pip install -r requirements.txt"),
    ),
)
