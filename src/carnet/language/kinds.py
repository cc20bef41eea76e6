"""How people speak of each kind of action: the table behind consent and its retraction."""

from __future__ import annotations

from carnet.core.record import Record
from carnet.language.phrases import Phrases


class Wording(Record):
    orders: Phrases  # How an order begins, from its verb on.
    mentions: Phrases  # Any word about it.
    other_senses: Phrases = Phrases()  # In the same clause, these show that something else is meant.


_DO = "do/run/execute/make/fais/faites/faire/lance/lancez/lancer/execute/executer"
_DO_A = f"{_DO} moi? a/an/the/un/une/le/la/les/des/tes/ton? petit/quick?"
_PUSH = "push/pousse/poussez/pousser/pushe/pushez/pusher/repush/re-push/repousse/pushes/pousses"
_REMOTE = "origin/upstream/remote/github/gitlab/depot"
_OPEN = "open/create/submit/ouvre/ouvrez/ouvrir/ouvres/cree/creez/creer/crees/soumets"
# These also have other senses before "the": "make the PR smaller".
_MAKE = "make/file/raise/log/put/fais/faites/faire"
_TICKET = "pr/prs/mr/mrs/issue/issues/ticket/tickets"
_NEW = "new/draft/separate/quick/small/follow-up/nouvelle/nouveau/petite? github/gitlab/jira/gh/draft?"
_A = f"moi/me/up? a/an/the/one/your/these/those/this/that/any/some/un/une/la/le/l/les/des/ta/tes/cette/#? {_NEW}"
_ONE = f"moi/me/up/en? a/an/one/any/some/un/une/des/#? {_NEW}"
_THAT = "all/each/toutes/chaque? the/this/that/these/those/my/la/l/le/les/cette/ce/ces/ma? open/stale/github/gitlab?"
_THREAD = f"{_TICKET}/pull/merge/github/gitlab"
_ON_THREAD = f"on/to/in/under/sur/dans/a/sous {_THAT} {_THREAD}/#"
_COMMENT = "comment/commente/commentez/commenter"
_POST = (
    "post/leave/add/put/write/drop/mets/mettez/mettre/poste/postez/poster/laisse/laisser/ajoute/ajouter/ecris/ecrire"
)
_REPLY = "reply/respond/answer/reponds/repond/repondez/repondre"
_SEND = "send/resend/forward/shoot/envoie/envoi/envoies/envoyez/envoyer/renvoie/transfere/transmets/balance"
_MESSAGE = (
    "email/emails/mail/mails/courriel/courriels/message/messages/sms/dm/newsletter/announcement/annonce/invite/invites/"
    "invitation/invitations/reminder/reminders/relance/relances/recap/summary/report/rapport/resume/reply/replies/"
    "reponse/reponses/note/draft/drafts/brouillon/invoice/invoices/facture/factures/digest/rendu/mot/follow-up/follow-ups"
)
_CHAT = "slack/discord/teams/telegram/mattermost/whatsapp/channel/canal"
_INSTALL = "install/reinstall/uninstall/upgrade/installe/installez/installer/installes/reinstalle/desinstalle"
_MANAGER = "apt/apt-get/brew/homebrew/dnf/yum/pacman/apk/snap/sudo/systemctl/launchctl"
_RESTART = (
    "restart/reload/stop/start/enable/disable/bounce/"
    "redemarre/redemarrez/redemarrer/relance/relancer/recharge/arrete/demarre/active/desactive"
)
_SERVICE = (
    "service/services/daemon/nginx/apache/apache2/redis/postgres/postgresql/mysql/mariadb/docker/sshd/caddy/cron/"
    "mongodb/mongod/php-fpm/systemd/rabbitmq/elasticsearch"
)
_SYSTEM_TOOL = (
    "jq/ffmpeg/ripgrep/imagemagick/pandoc/tmux/htop/curl/wget/graphviz/shellcheck/cmake/nginx/docker/postgresql"
)
_RUN = (
    "run/execute/check/tail/look/read/grep/restart/launch/start/inspect/fetch/get/pull/do/go/use/connect/log/hop/lance/"
    "lancez/lancer/lances/executer/verifie/verifier/regarde/regarder/redemarre/relance/lis/recupere/va/aller/fais/passe/"
    "connecte/connectez/connecter/utilise/demarre/continue/count/compte/kick/debug/investigate/exec/voir"
)
_MACHINE = "server/servers/box/host/vm/vps/nas/bastion/serveur/serveurs"
_DISCARD = "discard/throw/drop/ditch/scrap/trash/wipe/toss/jette/jetez/jeter/vire/virer/abandonne/efface/bazarde"
_WORK = "changes/edits/modifications/modifs/changements/stash/stashes/uncommitted/unstaged/untracked/wip"
_DELETE = (
    "delete/remove/rm/erase/wipe/nuke/trash/drop/supprime/supprimez/supprimer/supprimes/efface/effacez/effacer/vire/"
    "virer/degage/enleve/retire"
)
_CALL = "call/hit/trigger/fire/curl/send/make/do/appelle/appeler/declenche/envoie/envoyer/fais/faire/lance"
_UPLOAD = "post/put/patch/upload/submit/poste/poster"
_AGENT = "agent/agents/subagent/subagents/session/sessions/claude/opencode/codex/gemini/antigravity/worker/workers"
_IN_CODE = """
    function/method/handler/callback/component/class/button/fonction/methode/composant/classe/bouton/template/templates
    in/from/dans the/le/la/l code/test/tests/mock/readme/doc/docs/ui/app
    on click/submit/signup/login/save/error/failure | au clic | a l inscription | dry run
    dry-run/--dry-run/mock/fake/pretend/simulation
"""

WORDINGS = {
    "git.push": Wording(
        Phrases(f"""
            {_PUSH} | git push | {_DO_A} git? push/pushs/pushes | get it/this/that/them/everything pushed
            retry/redo/retente/reessaie/refais/relance the/le push | auto-push/autopush | a/un push $
            finish/end/wrap/termine/finis * with/par/avec a/un push
            {_SEND}/remonte/upload/publish/publie * commit/commits/branch/branche to/on/sur/vers the/le? {_REMOTE}
        """),
        Phrases(f"{_PUSH}/pushing/pushed/pushs | remote/origin/upstream"),
        Phrases("""
            force/--force/-f/--force-with-lease/--delete/--mirror
            notification/notifications/notif/notifs/dry-run/--dry-run
            array/stack/queue/list/registry/image/images/prod
            production/heroku/store/deadline/meeting/tableau/pile/liste
            back/further/harder/through/forward/down/aside/limit/limits/loin/bouton/button/sprint/week/semaine/dry
        """),
    ),
    "forge.write": Wording(
        Phrases(f"""
            {_OPEN} {_A} {_TICKET} | {_OPEN} {_A} pull/merge request/requests | {_OPEN} {_A} bug report
            {_MAKE} {_ONE} {_TICKET} | {_MAKE} {_ONE} pull/merge request/requests | {_MAKE} {_A} {_TICKET} $
            {_MAKE} the/la/les {_TICKET} for/pour/against/vers | file {_ONE} bug/bugs
            {_MAKE} {_A} pull/merge request $ | comment on # | {_COMMENT} {_THAT} {_THREAD} | {_COMMENT} * {_ON_THREAD}
            {_POST} * comment/comments/commentaire/commentaires/review/reply * {_ON_THREAD}
            {_REPLY} to/a/au/aux? {_THAT} {_THREAD}/reviewer/reviewers/review | {_REPLY} * {_ON_THREAD}
            {_REPLY} * comment/comments/commentaire/commentaires/remarque/remarques/thread/threads * {_TICKET}
            turn/convert/track/log/note/record * in/into/as a/an? github/gitlab {_TICKET}
            note/consigne/remonte * dans/en un/une? {_TICKET}
            turn/convert/transforme * into/en a/an/un/une? {_TICKET} | {_POST} * note/mot on/sur the/la/l? {_TICKET}
            close/reopen/label/ferme/fermer/rouvre {_A} {_TICKET} | gh pr/issue create/comment
            post/poste/poster/publie * on/sur/dans the/la/l? {_TICKET}
        """),
        Phrases(f"""
            {_TICKET}/comment/comments/commenting/commente/commentaire/commentaires/github | pull/merge request/requests
        """),
        Phrases("""
            template/templates/modele/browser/navigateur/editor/editeur/console/tab/onglet/locally/markdown/checklist
            comment out | ticket de caisse/support/metro
            pr/issue/issues/ticket/tickets/request page/form/list/model/table/view/tracker/component/type/class/link
            open/ouvre/ouvrir the/l/la/le? pr/issue/ticket/mr # | open/ouvre/ouvrir the/l/le issue/ticket $
            create/make/cree a/the/une/la? pr/issue description/title/body/summary | in the code | dans le code
        """),
    ),
    "message.send": Wording(
        Phrases(f"""
            {_SEND} * {_MESSAGE}
            {_SEND} it/them/that/this/those/these/le/la/les/ca/tout all/tous/toutes? out/off/now/please/stp? $
            {_SEND} it/them/le/la/les/ca to/a <address> | {_SEND} * {_CHAT} | {_SEND} $
            {_SEND} * * by/par/via {_MESSAGE}
            {_SEND} * to/a/au/aux * team/equipe/client/clients/customer/customers/list/liste/<address>
            post/poste/postez/poster/postes/publie/share/partage/announce/annonce/ping/notify/tell/message * * {_CHAT}
            previens/prevenir/dis/ecris/ecrire/{_REPLY} * * {_CHAT}/mail/mails/email/emails | email/dm/slack/mail
            post/poste/postez/poster/announce/annonce * in/to/on/dans/sur the/le? <channel>
            let * know on/in/via/over/by the? * {_CHAT}/email/mail
            message/ping/notify the team | drop/leave/laisse/mets * {_MESSAGE}/update/updates in/on/dans/sur * {_CHAT}
        """),
        Phrases(f"""
            {_SEND}/sending/sent/envoye/envois/post/posting/poste
            poster/emailing/{_CHAT}/email/emails/mail/mails/message/messages
        """),
        Phrases(_IN_CODE, f"""
            worker/socket/websocket/queue/topic/kafka/bus/iframe/broker/rabbitmq/mqtt | la/une file
            postmessage/stdout/stderr/console/logger/log/logs/parent
            printer/api/endpoint/backend/server/serveur/payload/json/webhook/request/requete
            validation/field/champ/input/parser/model/llm/frontend/browser/service/process/thread/port/device/background
            the/each/every user | l/chaque utilisateur | error message | message d erreur | {_TICKET}
            send/envoie/let me/moi | to me | here/ici
            email/mail/slack/dm is/are/was/address/addresses/notifications/integration/est
        """),
    ),
    "http.write": Wording(
        Phrases(f"""
            {_CALL} * post/put/patch/delete request/requests/call/to/on/sur/vers/a/au | {_CALL} * webhook/webhooks
            {_CALL} * en/with/avec a/un? post/put/patch/delete
            {_CALL} * requete/requetes post/put/patch/delete | curl -x post/put/patch/delete
            {_UPLOAD}/send/envoie/envoyer * to/on/via/through/sur/vers/a/au * api/endpoint/webhook
            {_UPLOAD} * to/on/sur/vers/a <url>
        """),
        Phrases("post/posting/put/patch/curl/webhook/webhooks/api/endpoint/request/requests/requete/requetes/upload"),
        Phrases(_IN_CODE, "handle/support/accept/return/instead/route/gere/accepte/renvoie | make/fais the/la/le/les"),
    ),
    "system.change": Wording(
        Phrases(f"""
            {_MANAGER} install/upgrade/update/remove/restart/reload/start/stop/enable/apt/apt-get/systemctl/services
            {_DO_A} {_MANAGER} | use/utilise/utiliser {_MANAGER}
            {_INSTALL} * * {_MANAGER}/globally/system-wide/globalement | {_INSTALL} * system/systeme/global
            {_INSTALL} * * on/sur this/the/my/la/ma/cette machine/laptop/vm/box/mac | {_INSTALL} {_SYSTEM_TOOL}
            {_RESTART} the/le/les/l? {_SERVICE} | {_RESTART} the/le * service/services/daemon | npm install/i -g
            {_RESTART} * {_MANAGER}/systemd | give the? {_SERVICE} service? a restart | {_DO_A} mises a jour systeme
        """),
        Phrases(f"""
            {_INSTALL}/installing/installs/installation | {_MANAGER}
            restart/restarting/redemarre/redemarrer/service/services
        """),
        Phrases(_IN_CODE, """
            dockerfile/venv/virtualenv/container/containers/conteneur/compose/ci/workflow/ssh/pip/project/projet
            design system | service worker | service/docker/nginx/redis from/layer/config/section/client/cache
        """),
    ),
    "remote.run": Wording(
        Phrases(f"""
            ssh into/in/to/onto/on/over/sur/vers/dans | ssh $ | {_RUN} * * over/via/through/with/using/en/par/avec ssh
            {_RUN} * commande/commandes ssh | {_RUN} * ssh command/commands
            {_DO_A} ssh | use/utilise ssh | connecte/connectez toi/vous a/au/sur * {_MACHINE} | ssh <address>
            run/execute/lance/lancer/executer * on/sur the/le/la * {_MACHINE} | log/connect into/in/on/to * {_MACHINE}
            run/execute/lance/lancer * remotely | execute/executer/lance/lancer * a distance | kubectl exec
        """),
        Phrases(f"ssh/sshing/remotely/{_MACHINE}/prod"),
        Phrases(_IN_CODE, """
            key/keys/cle/cles/clef/clone/https/url/local/locally/localhost/side/cote
            ssh config/agent/support/is/est
        """),
    ),
    "work.discard": Wording(
        Phrases(f"""
            {_DISCARD} * {_WORK} | reset * --hard/hard | git reset --hard | hard reset | hard-reset | git clean/restore
            git stash drop/clear | git checkout -- | {_DO_A} git? reset --hard/hard | {_DO_A} hard reset
            {_DISCARD}/revert/undo/annule/remets/nettoie/clean * * with/avec a/un? git? reset/checkout/restore/clean
            {_DO_A} git clean/restore | {_DO_A} git? stash drop/clear | discard everything/it/them/all/that
            throw it/them/everything/that/this all? away/out | jette tout/ca
            clear/delete/supprime/vide * stash/stashes
            revert/undo/annule/remove/delete/clean/supprime * uncommitted/unstaged/untracked
            revert/undo/reset * local changes/edits
            annule/supprime * modifs/modifications/changements locales/locaux/non
        """),
        Phrases("discard/discarding/reset/resetting/stash/jette/jeter/clean/throw/changes/modifs/modifications"),
        Phrases(_IN_CODE, "form/formulaire/dialog/modal/editor/user/utilisateur/device/router/board/cancel/password"),
    ),
    "files.delete": Wording(
        Phrases(f"{_DELETE} | get rid of | debarrasse toi"),
        Phrases(f"{_DELETE}/deleting/removing/deletion/suppression/folder/folders/dossier/dossiers/directory"),
        Phrases("""
            word/mot/line/ligne/lines/lignes/mention/mentions/reference/references/import/imports/icon/icone/label/entry
            column/colonne/field/champ/option/button/bouton/sidebar
            menu/title/titre/gitignore/.gitignore/path/chemin/list
        """),
    ),
    "run.launch": Wording(
        Phrases(f"""
            launch/spawn/start/run/dispatch/lance/lancez/lancer/demarre/demarrer * {_AGENT}
            kick/spin/fire off/up * {_AGENT} | delegate/hand/delegue/deleguer/confie * to/a * {_AGENT}
            launch/start/lance/lancer * run/runs
        """),
        Phrases(f"launch/launching/spawn/delegate/delegue/{_AGENT}"),
        Phrases(_IN_CODE, "ssh/ssh-agent/celery/debug/tmux/test/tests/user/web/service/queue/dry/login"),
    ),
}  # fmt: skip

# These never pass on words; an order for one only opens its card.
CRITICAL_WORDINGS = {
    "git.force": Wording(Phrases("force push"), Phrases("force/--force/--force-with-lease/force-pushing")),
    "pr.merge": Wording(
        Phrases("merge/merges/mergez/merger/fusionne/fusionnez/fusionner/land/squash-merge/auto-merge"),
        Phrases("merge/merging/merger/merges/fusionne/fusionner/fusion"),
        Phrases("""
            conflict/conflicts/conflit/conflits/functions/fonctions/files/fichiers/arrays/lists/tasks/taches/sort
        """),
    ),
    "deploy": Wording(
        Phrases(f"""
            deploy/redeploy/deploie/deployez/deployer/redeploie | {_DO_A} deploy/deploiement
            mets/mettre * en prod/production/ligne
        """),
        Phrases("deploy/deploying/deploys/deployment/deploie/deployer/deploiement"),
        Phrases("deploy script/job/step/failed/is/key/docs"),
    ),
}  # fmt: skip
