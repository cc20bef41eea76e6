"""The command lines of cloud providers. Their verbs are regular, so rules name verbs and list the exceptions."""

from __future__ import annotations

from carnet.gate.risk import access
from carnet.gate.risk.rules import reasons
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.table import Rule, like

_AWS = "!help !--generate-cli-skeleton|--endpoint-url=*//localhost*|--endpoint-url=*//127.0.0.1*"
_AWS_CHANGES = (
    "create-*|update-*|delete-*|put-*|modify-*|terminate-*|run-*|start-*|stop-*|reboot-*|attach-*|detach-*|add-*|"
    "remove-*|associate-*|disassociate-*|authorize-*|revoke-*|register-*|deregister-*|enable-*|disable-*|set-*|"
    "change-*|restore-*|release-*|publish-*|rotate-*|schedule-*|failover-*|execute-change-set|batch-delete-*|mb"
)
_AWS_LOOKS = "update-kubeconfig|*-query*|start-live-tail|start-session|create-change-set"
_CHANGES = (
    "create|delete|update|start|stop|restart|reset|resize|patch|scale|upgrade|import|restore|rollback|promote|"
    "enable|disable|destroy|replace|apply|migrate|suspend|resume|failover|execute|"
    "add-*|remove-*|set-*|update-*|delete-*"
)
_SITES = "dist|dist/|./dist*|build|build/|./build*|public|public/|./public*|out|out/|./out|./out/|_site*"
# The groups and subgroups before a verb. What follows a verb that reads is a name, even if it is `delete`.
_GROUPS = "...!list|describe|show|get|read|tail|help|exists|query|wait|what-if|validate|get-*|list-*|search-*"
_GCLOUD = f"gcloud {_GROUPS}|config|components|auth|emulators|topic|ssh"
_AZ = f"az *!account|extension|bicep|config|configure|cloud|alias|cache {_GROUPS}|pr|work-item"

RULES = (
    Rule(
        "cloud.secret",
        "secrets.read",
        reasons.PRINTS_SECRET,
        f"""aws secretsmanager get-secret-value|batch-get-secret-value {_AWS}
        aws ssm get-parameter* --with-decryption {_AWS}
        aws configure export-credentials
        aws configure get *secret*|*token*
        gcloud ... secrets versions access
        gcloud auth ... print-access-token|print-refresh-token
        az keyvault secret show|download
        az account get-access-token
        az storage account keys list""",
        ("aws secretsmanager get-secret-value --secret-id db", "gcloud secrets versions access latest --secret db"),
        ("aws secretsmanager list-secrets", "aws configure get region", "gcloud auth list"),
    ),
    Rule(
        "cloud.destroy",
        "data.destroy",
        reasons.DELETES_DATA,
        f"""aws s3 rm|rb {_AWS}
        aws s3 sync * s3://* --delete {_AWS}
        aws s3api|rds|dynamodb|redshift|elasticache|efs|backup|docdb|logs|ecr delete-*|batch-delete-* {_AWS}
        aws ec2 delete-volume|delete-snapshot {_AWS}
        aws sqs purge-queue {_AWS}
        gsutil|s3cmd|s5cmd|mc|b2 rm|rb|del
        hdfs|hadoop dfs|fs -rm
        gsutil rsync -d !-n
        gcloud ... storage rm
        {_GCLOUD} sql|storage|firestore|spanner|bigtable|projects|disks {_GROUPS} delete|bulk-delete
        bq rm|truncate
        az storage|sql|cosmosdb|postgres|mysql ... delete|delete-batch|remove
        azcopy rm|remove
        rclone delete|deletefile|purge *:* !-n
        restic|borg forget|prune|delete !-n
        rclone sync * *:* !-n""",
        ("aws s3 rm s3://b --recursive", "gcloud sql instances delete db", "gsutil -m rm -r gs://b", "bq rm -t a.b"),
        ("aws s3 ls s3://b", "aws --endpoint-url http://localhost:4566 s3 rb s3://b", "aws s3 rm help"),
    ),
    Rule(
        "cloud.message",
        "message.send",
        reasons.SENDS,
        f"aws ses|sesv2 send-* {_AWS}\naws sns publish {_AWS}",
        ("aws ses send-email --to ana@example.org",),
        ("aws ses get-send-quota",),
    ),
    Rule(
        "cloud.upload",
        "http.write",
        reasons.WRITES_REMOTELY,
        f"""aws s3 cp|mv * s3://* {_AWS}
        aws s3 sync * s3://* !{_SITES} {_AWS}
        aws s3api|dynamodb|sqs|kinesis|events put-object|copy-object|*-item|send-message*|put-record*|put-events \
            !*get-item {_AWS}
        gsutil cp|mv|rsync ... gs://* $ !-n
        gcloud storage cp|mv|rsync ... gs://* $
        gcloud pubsub topics publish
        gcloud builds submit
        bq load|insert|mk
        az storage blob|file upload|upload-batch
        s3cmd put
        rclone copy|copyto|move|moveto * *:* !-n""",
        ("aws s3 cp report.pdf s3://b/", "gsutil cp a.txt gs://b/"),
        ("aws s3 cp s3://b/report.pdf .", "gsutil cp gs://b/a.txt .", "aws dynamodb get-item --table-name t"),
    ),
    Rule(
        "cloud.change",
        "deploy",
        reasons.CHANGES_INFRASTRUCTURE,
        f"""aws *!configure {_AWS_CHANGES}!{_AWS_LOOKS} {_AWS}
        aws cloudformation|ecs deploy !--no-execute-changeset {_AWS}
        aws s3 sync {_SITES} s3://* {_AWS}
        {_GCLOUD} {_CHANGES}
        {_GCLOUD} run|app|functions|workflows|services|jobs|apis deploy
        {_AZ} {_CHANGES}|deploy|deallocate|set|up|swap|purge|config-zip
        doctl|hcloud|linode-cli|scw|oci|openstack|knife|vultr-cli|civo {_GROUPS}|context|auth|kubeconfig \
            create|delete|update|rm|terminate|reboot|resize|create-deployment
        eksctl create|delete|upgrade|scale|update|drain
        azd up|deploy|provision|down !--preview""",
        (
            "aws --region eu-west-3 ec2 terminate-instances --instance-ids i-1",
            "aws lambda delete-function --function-name list-orders",
            "gcloud run deploy auth --source .",
            "az group delete -n staging",
            "doctl compute droplet delete 12",
        ),
        (
            "aws eks update-kubeconfig --name prod",
            "aws logs start-query --log-group-name api",
            "gcloud components update",
            "gcloud deploy releases list",
            "az config set core.output=table",
        ),
    ),
)


def _upload(command: Command) -> None:
    operands = command.options().operands
    if any(like(word, "cp|sync|copy|put") for word in operands[:2]):
        for word in operands[1:-1]:
            access.read(command.shell, word)


HANDLERS = dict.fromkeys(("aws", "gsutil", "rclone", "s3cmd"), _upload)
