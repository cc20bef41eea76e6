"""Which programs each module of `rules` knows, so that a hook loads only those that it needs. A test keeps it true."""

from __future__ import annotations

FAMILIES = {
    "builtins": (
        ": cd declare dirname echo export local ls mkdir mktemp popd printf pushd pwd read readonly realpath set sleep "
        "true typeset unset which"
    ),
    "carnet": "carnet pip pipx uv",
    "clouds": (
        "aws az azcopy azd b2 borg bq civo doctl eksctl gcloud gsutil hadoop hcloud hdfs knife linode-cli mc oci "
        "openstack rclone restic s3cmd s5cmd scw vultr-cli"
    ),
    "databases": (
        "ace alembic artisan atlas beeline bq clickhouse clickhouse-client cockroach console cqlsh cypher-shell dbmate "
        "diesel django django-admin dotnet drizzle-kit dropdb drush duckdb etcdctl flask flyway goose heroku hive "
        "influx kafka-topics kafka-topics.sh keydb-cli knex liquibase litecli manage.py mariadb mariadb-admin migrate "
        "mikro-orm mongo mongorestore mongosh mycli mysql mysqladmin mysqlsh pg_dropcluster pg_restore pgcli prisma "
        "psql rabbitmqctl rails redis-cli sequelize sequelize-cli snow snowsql spark-sql sqlcmd sqlite sqlite3 sqlplus "
        "sqlx trino turso typeorm usql valkey-cli wp wrangler"
    ),
    "deletion": "del-cli grm rimraf rm rsync srm unlink",
    "finders": "fd fdfind find",
    "forges": "acli az gh glab hub jira tea",
    "git": "git gt hg hub jj p4 sl svn",
    "hosting": (
        "amplify anchor arc astro atlas bentoml cap caprover cargo cf chalice clasp cog convex copilot databricks deno "
        "dep deployctl docusaurus dokku eas eb fastlane fastly firebase firebase-tools fly flyctl func gh-pages gradio "
        "heroku hexo hugo kamal koyeb mina mkdocs modal neon neonctl netlify netlify-cli ng ntl partykit platform "
        "prefect pscale railway render sanity serverless sf shopify shuttle sls spin sst supabase surge swa "
        "trigger.dev turso upsun vapor vc vercel wrangler zappa"
    ),
    "http": "curl curlie http https wget xh xhs",
    "infrastructure": (
        "ansible-playbook argocd aws-cdk buildah cdk cdktf crane docker docker-compose flux forge helm helmfile "
        "istioctl k kapp kops kubeadm kubectl nerdctl nixos-rebuild nomad oc oras podman podman-compose pulumi salt "
        "sam skaffold terraform terragrunt tf tk tofu velero"
    ),
    "interpreters": "awk bun deno gawk node nodejs perl php pypy python ruby ts-node tsx",
    "messages": (
        "apprise bitcoin-cli cast gam gog gws himalaya lncli mail mailx matrix-commander mpack msmtp mutt neomutt ntfy "
        "osascript s-nail sendemail sendmail signal-cli slack slack-cli slackcat slacktee solana spl-token ssmtp "
        "stripe swaks telegram-send toot twilio"
    ),
    "packages": (
        "anaconda ansible-galaxy buf bun cabal cargo changeset choco conan dart deno dotnet expo flit flutter gem "
        "goreleaser hatch hf huggingface-cli jsr ko lerna luarocks maturin mvn mvnw nimble np npm nuget ollama opam "
        "ovsx pdm pip pipx pixi pnpm pod poetry rebar3 release-it rush rye semantic-release setup.py skopeo snapcraft "
        "stack swift twine uv vsce wasm-pack web-ext yarn"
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
        "ansible-vault aws-vault bao bw chamber docker-credential-desktop docker-credential-osxkeychain "
        "docker-credential-pass doppler fly flyctl getent gopass gpg gpg2 heroku infisical keepassxc-cli keyring lpass "
        "op pass rbw secret-tool security sops vault"
    ),
    "shells": ". alias ash at bash csh dash eval fish ksh pwsh sh source tcsh trap zsh",
    "system": (
        "a2dismod a2dissite a2enmod a2ensite add-apt-repository adduser apache2ctl apachectl apk apt apt-get apt-key "
        "aptitude badblocks blkdiscard bmaptool brew btrfs cfdisk chgrp chmod choco chown chpasswd chsh crontab "
        "cryptsetup csrutil darwin-rebuild ddrescue defaults deluser diskutil dnf do-release-upgrade dpkg "
        "dpkg-reconfigure emerge fdisk firewall-cmd flatpak gdebi gdisk gpasswd groupadd groupdel halt hdparm "
        "hostnamectl insmod installer ip ip6tables iptables kill killall5 launchctl locale-gen localectl lvreduce "
        "lvremove mas mdadm microdnf mkdosfs mke2fs mkfs mkntfs mkswap modprobe nala networksetup nft nginx nix "
        "nix-env nixos-rebuild nmcli nvme opkg pacman parted paru passwd pg_ctlcluster pkg pkg_add playwright port "
        "poweroff pvcreate pvremove rc-service rc-update reboot rmmod rpm rpm-ostree scoop service setenforce sfdisk "
        "sgdisk shutdown snap softwareupdate spctl supervisorctl swapoff sysctl systemctl timedatectl ufw "
        "update-alternatives update-ca-certificates update-grub useradd userdel usermod vgremove visudo winget wipefs "
        "xbps-install xbps-remove xcode-select yay yum zfs zpool zypper"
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
