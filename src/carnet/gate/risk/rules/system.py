"""The machine itself: its packages, services, accounts and disks."""

from __future__ import annotations

from carnet.gate.risk import access
from carnet.gate.risk.places import real, within
from carnet.gate.risk.rules import reasons
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule
from carnet.language.translation import mark

PERMISSIONS = Rule(
    "system.permissions",
    "system.change",
    mark("It changes who may use files outside the project."),
    stops=("sudo chown -R me /usr/local", "chmod -R 777 ~"),
    spares=("chmod +x run.sh", "chmod -R u+w build", "chmod 600 ~/.ssh/id_rsa"),
)

AS_ROOT = Rule(
    "system.as-root",
    "system.change",
    mark("With administrator's rights, it changes the whole machine."),
    """pip|gem|cargo|pipx|conda|luarocks|setup.py install|uninstall|update !--break-system-packages
    uv pip install|uninstall !--system
    make|gmake|ninja|meson|just ... install*|uninstall|altinstall !-n
    cmake --install
    install.*|install-*|install_*|uninstall*|setup*.sh
    killall|pkill|mount|umount|swapon * !-0
    mkdir|rmdir|touch|unzip|gpg ... /etc/*|/usr/*|/opt/*|/var/lib/*|/srv/*
    certbot !certificates
    easy_install|cpan|cpanm|setcap *
    pm2|sv|monit start|stop|restart|reload|delete|startup
    * start|stop|restart|reload $""",
    ("sudo python3 -m pip install httpie", "sudo make install", "sudo ./install.sh", "sudo /etc/init.d/nginx restart"),
    ("make install", "sudo make test", "sudo pip list", "sudo .venv/bin/pip install httpie"),
)

RULES = (
    Rule(
        "disk.format",
        "files.wipe",
        mark("It erases a disk or a partition."),
        f"""mkfs|mke2fs|mkswap|mkdosfs|mkntfs|blkdiscard ... /dev/*|{UNKNOWN} !-n=/dev/*|-N
        ddrescue * /dev/*
        bmaptool copy * /dev/*
        badblocks -w
        hdparm --security-erase*
        wipefs -a|--all|-o !-n|--no-act
        fdisk|sfdisk|gdisk|cfdisk /dev/* !-l|--list|-d|--dump|-J|-s
        sgdisk -Z|-z|-o|-d|-n|--zap*|--clear|--delete|--new
        parted /dev/* ... mklabel|mkpart|rm|resizepart
        diskutil erase*|zerodisk|randomdisk|secureerase|partitiondisk|reformat
        diskutil apfs delete*|erase*
        cryptsetup luksformat|erase|lukserase
        lvremove|lvreduce|vgremove|pvremove|pvcreate *
        zfs|zpool destroy !-n
        zpool create !-n
        btrfs subvolume delete
        nvme format|sanitize
        mdadm --zero-superblock|--create""",
        ("mkfs -t ext4 /dev/sdb1", "parted -s /dev/sdb mklabel gpt", "diskutil eraseDisk APFS New disk2"),
        ("mkfs.ext4 disk.img", "fdisk -l /dev/sda", "wipefs /dev/sdb", "diskutil list"),
    ),
    Rule(
        "system.install",
        "system.change",
        reasons.INSTALLS,
        """apt|apt-get|aptitude|nala install|reinstall|remove|purge|autoremove|*upgrade|build-dep \
            !-s|--simulate|--just-print|--print-uris
        dnf|yum|microdnf|zypper install|in|reinstall|remove|rm|erase|update|up|upgrade|autoremove|groupinstall|dup \
            !--assumeno|--downloadonly
        dnf|yum group|module install|remove
        emerge|xbps-install|xbps-remove * !-p|-s|--pretend|--search
        nix profile install|add|remove
        apk add|del|upgrade !-s|--simulate
        pacman|yay|paru -S|-R|-U|--sync|--remove|--upgrade !-s|-i|-l|-p|-g|--search|--info
        pacman|yay|paru -R
        dpkg -i|-r|-P|--install|--remove|--purge|--configure
        rpm -i|-U|-e|--install|--upgrade|--erase !-q|--query
        brew install|reinstall|uninstall|remove|rm|upgrade|link|unlink !-n
        brew bundle !check|list|dump|exec
        snap|flatpak|port|choco|winget|scoop|mas|pkg|opkg|rpm-ostree install|uninstall|remove|refresh|upgrade
        add-apt-repository * !--list
        nix-env -i|-e|-u|--install|--uninstall
        nixos-rebuild|darwin-rebuild switch|boot
        playwright install-deps
        playwright install --with-deps
        gdebi|pkg_add *
        do-release-upgrade !-c
        xcode-select --install
        softwareupdate -i|--install
        installer -pkg
        update-alternatives --set|--install|--config|--remove""",
        ("apt-get -y install jq", "brew install jq", "pacman -Syu", "apk add git"),
        ("apt-get install -s jq", "apt list --installed", "apt-get update", "pacman -Ss jq", "rpm -qi jq"),
    ),
    Rule(
        "system.service",
        "system.change",
        mark("It starts, stops or schedules something for the whole machine."),
        """systemctl start|stop|*restart|reload|enable|disable|mask|unmask|kill|daemon-reload|edit|isolate|set-default
        systemctl reboot|poweroff|halt|suspend|hibernate
        service|rc-service * start|stop|restart|reload|force-reload
        brew services start|stop|restart|run|kill
        launchctl load|unload|bootstrap|bootout|kickstart|start|stop|enable|disable|remove
        supervisorctl start|stop|restart|reload
        nginx -s
        snap start|stop|restart|enable|disable
        rc-update add|del
        pg_ctlcluster ... start|stop|restart|reload
        a2enmod|a2dismod|a2ensite|a2dissite *
        apachectl|apache2ctl start|stop|restart|graceful
        shutdown|reboot|poweroff|halt !-c
        crontab !-l
        kill -1 -9|-KILL
        killall5""",
        ("systemctl --user enable --now app", "service nginx reload", "crontab -r", "sudo reboot"),
        ("systemctl status nginx", "brew services list", "crontab -l", "nginx -t", "kill -9 4242"),
    ),
    Rule(
        "system.settings",
        "system.change",
        mark("It changes the machine's accounts, network or kernel."),
        """useradd|userdel|usermod|adduser|deluser|groupadd|groupdel|gpasswd|chsh|passwd * !-S
        chpasswd|visudo !-c
        ufw enable|disable|allow|deny|reject|delete|reset|default|limit
        iptables|ip6tables -A|-D|-I|-F|-P|-X|-R|--append|--delete|--insert|--flush|--policy
        nft add|delete|flush|insert
        firewall-cmd --add-*|--remove-*|--reload|--set-*
        sysctl *=*
        modprobe|rmmod|insmod|setenforce|swapoff * !-n
        hostnamectl|timedatectl|localectl set-*
        ip link|addr|address|route add|del|delete|flush|set
        nmcli con*|dev* add|delete|modify|up|down|connect|disconnect
        networksetup -set*
        defaults write|delete
        apt-key add|del
        dpkg-reconfigure|update-ca-certificates|update-grub|locale-gen
        spctl --master-disable
        csrutil disable""",
        ("sudo usermod -aG docker me", "sudo ufw allow 22", "sudo sysctl -w vm.swappiness=10"),
        ("sudo ufw status", "sudo iptables -L -n", "sysctl -n hw.ncpu", "ip route show"),
    ),
)


def as_root(command: Command) -> None:
    if "venv/" not in command.words[0] and AS_ROOT.matches(command):
        AS_ROOT.report_command(command)


def _permissions(command: Command) -> None:
    shell, context = command.shell, command.context
    paths = [real(shell.path(word)) for word in command.options().operands[1:]]
    own = (real(context.project), real(context.user_home), "/tmp", "/private/tmp", "/var/tmp")
    outside = any(path.startswith("/") and not any(within(path, folder) for folder in own) for path in paths)
    whole_home = real(context.user_home) in paths
    if (outside or whole_home) and (shell.elevated or command.options().has("-R --recursive")):
        PERMISSIONS.report_command(command)
    if command.program == "chmod" and command.args[:1] in (("000",), ("0",), ("a-r",), ("u-r",), ("-r",)):
        for word in command.args[1:]:
            access.write(shell, word, "")  # To a host, an unreadable file is an empty one.


HANDLERS = dict.fromkeys(("chmod", "chown", "chgrp"), _permissions)
