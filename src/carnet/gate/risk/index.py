"""Which programs each module of `rules` knows, so that a hook loads only those that it needs. A test keeps it true."""

from __future__ import annotations

FAMILIES = {
    "builtins": (
        ": cd declare dirname echo export local mkdir mktemp popd printf pushd pwd read readonly realpath set sleep "
        "true typeset unset which"
    ),
    "carnet": "carnet",
    "clouds": (
        "aws az azcopy azd borg bq civo doctl eksctl gcloud gsutil hcloud knife linode-cli mc oci openstack rclone "
        "restic s3cmd scw vultr-cli"
    ),
    "databases": (
        "alembic artisan bq clickhouse clickhouse-client cockroach console cqlsh cypher-shell dbmate diesel django "
        "django-admin dotnet drizzle-kit dropdb duckdb etcdctl flask flyway goose heroku influx kafka-topics "
        "kafka-topics.sh knex liquibase manage.py mariadb mariadb-admin migrate mongo mongorestore mongosh mycli mysql "
        "mysqladmin pg_dropcluster pg_restore pgcli prisma psql rabbitmqctl redis-cli sequelize sequelize-cli snowsql "
        "sqlcmd sqlite sqlite3 sqlplus sqlx trino turso typeorm usql valkey-cli wp wrangler"
    ),
    "deletion": "del-cli grm rimraf rm rsync srm unlink",
    "finders": "fd fdfind find",
    "forges": "az gh glab hub jira tea",
    "git": "git gt hg hub jj svn",
    "hosting": (
        "amplify arc cap caprover cf chalice cog convex copilot databricks dep deployctl docusaurus dokku eas eb "
        "fastlane firebase firebase-tools fly flyctl func gh-pages gradio heroku hexo hugo kamal mina mkdocs modal "
        "neon neonctl netlify netlify-cli ng ntl prefect pscale railway render serverless shopify sls sst supabase "
        "surge turso vc vercel wrangler zappa"
    ),
    "http": "curl curlie http https wget xh xhs",
    "infrastructure": (
        "ansible-playbook argocd aws-cdk buildah cdk cdktf crane docker docker-compose flux forge helm helmfile "
        "istioctl k kapp kops kubectl nerdctl nixos-rebuild nomad oc oras podman podman-compose pulumi salt sam "
        "skaffold terraform terragrunt tk tofu velero"
    ),
    "interpreters": "awk bun deno gawk node nodejs perl php pypy python ruby ts-node tsx",
    "messages": (
        "apprise bitcoin-cli cast gam gog gws himalaya lncli mail mailx matrix-commander mpack msmtp mutt neomutt ntfy "
        "osascript s-nail sendemail sendmail signal-cli slack slack-cli slackcat slacktee solana spl-token ssmtp "
        "stripe swaks telegram-send toot twilio"
    ),
    "packages": (
        "anaconda ansible-galaxy bun cabal cargo changeset choco conan dart deno dotnet flit flutter gem goreleaser "
        "hatch hf huggingface-cli jsr ko lerna luarocks maturin mvn mvnw np npm nuget ovsx pdm pip pipx pixi pnpm pod "
        "poetry release-it rye semantic-release setup.py skopeo snapcraft stack swift twine uv vsce web-ext yarn"
    ),
    "readers": (
        "7z ack ag awk base32 base64 bat batcat bzip2 cat cmp code column comm cp cut dd diff egrep emacs fgrep fold "
        "gawk grep gzip head hexdump iconv install jq json.tool less ln more mv nano nl nvim od open openssl paste "
        "pbcopy rev rg rsync sed shred sort sponge strings tac tail tar tee tr truncate uniq vi view vim xclip xxd xz "
        "yq zcat zip"
    ),
    "remote": (
        "ansible autossh aws az docker docker-compose doctl fly flyctl gcloud gh heroku kubectl lftp mosh nerdctl oc "
        "parallel-ssh pdsh podman pssh railway rsync salt scp sftp ssh ssh-copy-id tailscale tsh"
    ),
    "scripts": (
        "bazel bun composer deno fab gmake go gradle gradlew grunt gulp hardhat inv invoke just lein lerna mage make "
        "mise mix ninja npm nx pnpm poe rails rake sbt task turbo yarn"
    ),
    "secrets": (
        "bao bw docker-credential-desktop docker-credential-osxkeychain docker-credential-pass doppler fly flyctl "
        "getent gopass gpg gpg2 heroku infisical keyring lpass op pass secret-tool security sops vault"
    ),
    "shells": ". alias ash at bash csh dash eval fish ksh pwsh sh source tcsh trap zsh",
    "system": (
        "a2dismod a2dissite a2enmod a2ensite add-apt-repository adduser apache2ctl apachectl apk apt apt-get apt-key "
        "aptitude badblocks blkdiscard brew btrfs cfdisk chgrp chmod choco chown chpasswd chsh crontab cryptsetup "
        "csrutil darwin-rebuild defaults deluser diskutil dnf dpkg dpkg-reconfigure emerge fdisk firewall-cmd flatpak "
        "gdisk gpasswd groupadd groupdel halt hdparm hostnamectl insmod installer ip ip6tables iptables kill killall5 "
        "launchctl locale-gen localectl lvremove mas mdadm microdnf mkdosfs mke2fs mkfs mkntfs mkswap modprobe nala "
        "nft nginx nix nix-env nixos-rebuild nvme pacman parted paru passwd pg_ctlcluster pkg port poweroff pvcreate "
        "pvremove rc-service rc-update reboot rmmod rpm scoop service setenforce sfdisk sgdisk shutdown snap "
        "softwareupdate spctl supervisorctl swapoff sysctl systemctl timedatectl ufw update-alternatives "
        "update-ca-certificates update-grub useradd userdel usermod vgremove visudo winget wipefs xbps-install "
        "xbps-remove yay yum zfs zpool zypper"
    ),
    "terminals": "expect screen tmux",
    "wrappers": (
        "asdf aws-vault builtin bun bundle bunx busybox caffeinate chamber chronic chroot chrt command composer "
        "concurrently conda coproc corepack cross-env devbox direnv doas doppler dotenv dotenvx entr env exec faketime "
        "flock fnm gtimeout hatch hyperfine infisical ionice k3s ltrace mamba microk8s micromamba minikube mise nice "
        "nix nix-shell nocorrect noglob nohup npm npx op parallel pdm pipenv pipx pixi pkexec pnpm pnpx poetry "
        "proxychains proxychains4 pyenv railway rbenv retry run0 runuser rye script setsid shx sshpass stdbuf strace "
        "su sudo systemd-run taskset time timeout torsocks unbuffer unshare uv uvx volta watch xargs xvfb-run yarn"
    ),
}

# `--help` and `--dry-run` excuse nothing here: the flag may belong to a wrapped command, or mean nothing.
UNEXCUSED = (
    *("builtins", "carnet", "deletion", "finders", "interpreters", "readers", "remote", "scripts", "shells"),
    *("terminals", "wrappers"),
)
