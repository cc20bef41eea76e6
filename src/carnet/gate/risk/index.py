"""Which programs each module of `rules` knows, so that a hook loads only those that it needs. A test keeps it true."""

from __future__ import annotations

FAMILIES = {
    "builtins": (
        ": cd declare dirname echo export local mkdir mktemp popd printf pushd pwd read readonly realpath set sleep "
        "true typeset unset which"
    ),
    "carnet": "carnet",
    "clouds": "aws az azcopy azd bq doctl eksctl gcloud gsutil hcloud linode-cli mc oci rclone s3cmd scw",
    "databases": (
        "alembic artisan bq clickhouse clickhouse-client cockroach console cqlsh cypher-shell dbmate diesel django "
        "django-admin dotnet dropdb duckdb etcdctl flyway influx kafka-topics kafka-topics.sh knex liquibase "
        "manage.py mariadb mariadb-admin mongo mongorestore mongosh mycli mysql mysqladmin pg_dropcluster pg_restore "
        "pgcli prisma psql rabbitmqctl redis-cli sequelize sequelize-cli snowsql sqlcmd sqlite sqlite3 sqlplus sqlx "
        "trino turso typeorm usql valkey-cli wp wrangler"
    ),
    "deletion": "del-cli fd fdfind find grm rimraf rm rsync srm unlink",
    "forges": "az gh glab hub jira tea",
    "git": "git",
    "hosting": (
        "amplify arc cap caprover cf chalice cog convex copilot dep deployctl docusaurus dokku eas eb fastlane "
        "firebase firebase-tools fly flyctl func gh-pages gradio heroku kamal mina mkdocs modal neon neonctl netlify "
        "netlify-cli ntl pscale railway render serverless shopify sls sst supabase surge turso vc vercel wrangler "
        "zappa"
    ),
    "http": "curl http https wget xh xhs",
    "infrastructure": (
        "ansible-playbook argocd aws-cdk buildah cdk cdktf crane docker docker-compose flux forge helm helmfile "
        "istioctl kops kubectl nerdctl nomad oc oras podman podman-compose pulumi salt sam skaffold terraform "
        "terragrunt tofu velero"
    ),
    "interpreters": "awk bun deno gawk node nodejs perl php pypy python ruby ts-node tsx",
    "messages": (
        "apprise bitcoin-cli cast gam gog gws himalaya lncli mail mailx msmtp mutt neomutt ntfy osascript s-nail "
        "sendemail sendmail signal-cli slack slack-cli slackcat slacktee solana spl-token ssmtp stripe swaks "
        "telegram-send toot twilio"
    ),
    "packages": (
        "anaconda ansible-galaxy bun cabal cargo changeset choco conan dart deno dotnet flit flutter gem goreleaser "
        "hatch hf huggingface-cli jsr lerna luarocks maturin mvn mvnw np npm nuget ovsx pdm pip pixi pnpm pod poetry "
        "release-it rye semantic-release setup.py skopeo snapcraft stack twine uv vsce yarn"
    ),
    "readers": (
        "7z ack ag awk base32 base64 bat batcat bzip2 cat cmp code column comm cp cut dd diff egrep emacs fgrep fold "
        "gawk grep gzip head hexdump iconv install jq less ln more mv nano nl nvim od open openssl paste pbcopy rev "
        "rg rsync sed shred sort sponge strings tac tail tar tee tr truncate uniq vi view vim xclip xxd xz yq zcat "
        "zip"
    ),
    "remote": (
        "ansible autossh aws az docker docker-compose fly flyctl gcloud gh heroku kubectl mosh nerdctl oc "
        "parallel-ssh pdsh podman pssh railway rsync scp sftp ssh ssh-copy-id tailscale tmux tsh"
    ),
    "scripts": (
        "bun composer deno fab gmake gradle gradlew grunt gulp inv invoke just mage make mix ninja npm nx pnpm poe "
        "rails rake sbt task turbo yarn"
    ),
    "secrets": (
        "bao bw doppler fly flyctl gopass gpg gpg2 heroku infisical keyring lpass op pass secret-tool security vault"
    ),
    "shells": ". alias ash at bash csh dash eval fish ksh pwsh sh source tcsh trap zsh",
    "system": (
        "add-apt-repository adduser apache2ctl apachectl apk apt apt-get aptitude blkdiscard brew btrfs cfdisk chgrp "
        "chmod choco chown chpasswd chsh crontab cryptsetup csrutil darwin-rebuild defaults deluser diskutil dnf dpkg "
        "fdisk firewall-cmd flatpak gdisk gpasswd groupadd groupdel halt hostnamectl insmod installer ip ip6tables "
        "iptables kill killall5 launchctl localectl lvremove mas mdadm microdnf mkdosfs mke2fs mkfs mkntfs mkswap "
        "modprobe nala nft nginx nix-env nixos-rebuild nvme pacman parted paru passwd pkg port poweroff pvcreate "
        "pvremove rc-service reboot rmmod rpm scoop service setenforce sfdisk sgdisk shutdown snap softwareupdate "
        "spctl supervisorctl swapoff sysctl systemctl timedatectl ufw update-alternatives useradd userdel usermod "
        "vgremove visudo winget wipefs yay yum zfs zpool zypper"
    ),
    "wrappers": (
        "asdf aws-vault builtin bun bundle bunx busybox caffeinate chamber chronic chroot chrt command composer "
        "concurrently conda coproc corepack cross-env devbox direnv doas doppler dotenv dotenvx env exec faketime "
        "flock fnm gtimeout hatch hyperfine infisical ionice k3s ltrace mamba microk8s micromamba mise nice nix "
        "nix-shell nocorrect noglob nohup npm npx op parallel pdm pipenv pipx pixi pkexec pnpm pnpx poetry "
        "proxychains proxychains4 pyenv railway rbenv run0 runuser rye script setsid shx sshpass stdbuf strace su "
        "sudo systemd-run taskset time timeout torsocks unbuffer unshare uv uvx volta watch xargs xvfb-run yarn"
    ),
}

# `--help` and `--dry-run` excuse nothing here: the flag may belong to a wrapped command, or mean nothing.
UNEXCUSED = ("builtins", "carnet", "deletion", "interpreters", "readers", "remote", "scripts", "shells", "wrappers")
