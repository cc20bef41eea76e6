"""Which programs each module of `rules` knows, so that a hook loads only those that it needs. A test keeps it true."""

from __future__ import annotations

FAMILIES = {
    "builtins": (
        ": cd declare dirname echo export local mkdir mktemp popd printf pushd pwd read readonly realpath set sleep "
        "true typeset unset which"
    ),
    "carnet": "carnet",
    "deletion": "del-cli fd fdfind find grm rimraf rm rsync srm unlink",
    "git": "git",
    "readers": (
        "7z ack ag awk base32 base64 bat batcat bzip2 cat cmp code column comm cp cut dd diff egrep emacs fgrep fold "
        "gawk grep gzip head hexdump iconv install jq less ln more mv nano nl nvim od open paste pbcopy rev rg rsync "
        "sed shred sort sponge strings tac tail tar tee tr truncate uniq vi view vim xclip xxd xz yq zcat zip"
    ),
    "scripts": (
        "bun composer deno fab gmake gradle gradlew grunt gulp inv invoke just mage make mix ninja npm nx pnpm poe "
        "rails rake sbt task turbo yarn"
    ),
    "shells": ". alias ash at bash csh dash eval fish ksh sh source tcsh trap zsh",
    "wrappers": (
        "asdf aws-vault builtin bun bundle bunx busybox caffeinate chamber chronic chroot chrt command composer "
        "concurrently conda coproc corepack cross-env devbox direnv doas doppler dotenv dotenvx env exec faketime "
        "flock fnm gtimeout hatch hyperfine infisical ionice ltrace mamba micromamba mise nice nix nix-shell "
        "nocorrect noglob nohup npm npx op parallel pdm pipenv pipx pixi pkexec pnpm pnpx poetry proxychains "
        "proxychains4 pyenv railway rbenv run0 runuser rye script setsid shx sshpass stdbuf strace su sudo "
        "systemd-run taskset time timeout torsocks unbuffer unshare uv uvx volta watch xargs xvfb-run yarn"
    ),
}

# `--help` and `--dry-run` excuse nothing here: the flag may belong to a wrapped command, or mean nothing.
UNEXCUSED = ("builtins", "carnet", "deletion", "interpreters", "readers", "remote", "scripts", "shells", "wrappers")
