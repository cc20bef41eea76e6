"""Kubernetes, Terraform and their kin, and containers."""

from __future__ import annotations

from carnet.gate.risk.rules import reasons
from carnet.gate.risk.table import Rule
from carnet.language.translation import mark

_LOCAL_CLUSTERS = ("kind-*", "k3d-*", "minikube", "docker-desktop", "rancher-desktop", "orbstack", "colima")
_NOT_LOCAL = "!" + "|".join(f"--*context={name}" for name in _LOCAL_CLUSTERS)
_DOCKER = "docker|podman|nerdctl"

RULES = (
    Rule(
        "kubernetes.secret",
        "secrets.read",
        reasons.PRINTS_SECRET,
        f"""kubectl|oc get secret|secrets|secret/* -o=yaml|-o=json|-o=*data*|--output=yaml|--output=json {_NOT_LOCAL}
        kubectl|oc config view --raw|--flatten
        oc whoami -t|--show-token""",
        ("kubectl get secret db -o jsonpath='{.data.password}'", "kubectl config view --raw"),
        ("kubectl get secrets", "kubectl describe secret db", "kubectl config view"),
    ),
    Rule(
        "kubernetes.change",
        "deploy",
        reasons.CHANGES_INFRASTRUCTURE,
        f"""kubectl|oc|k apply|create|delete|replace|patch|edit|scale|autoscale|set|expose|run !--local {_NOT_LOCAL} \
            !view-last-applied
        kubectl|oc drain|cordon|uncordon|taint|label|annotate !--local|--list {_NOT_LOCAL}
        kubectl|oc rollout restart|undo|pause|resume|latest {_NOT_LOCAL}
        helm install|upgrade|uninstall|delete|del|rollback {_NOT_LOCAL}
        oc new-app|start-build
        forge script --broadcast !--rpc-url=*localhost*|--rpc-url=*127.0.0.1*|--fork-url
        helmfile apply|sync|destroy|delete
        argocd app sync|create|delete|rollback|set
        flux bootstrap|reconcile|install|uninstall|create|delete|suspend|resume !--export
        skaffold run|deploy|delete
        kubeadm init|join|reset
        istioctl install|uninstall|upgrade
        kops create|update|delete|rolling-update --yes
        velero restore|backup create|delete
        kubectl argo rollouts promote|abort|undo|restart|set {_NOT_LOCAL}
        kapp|tk deploy|apply|delete|prune
        nomad run|stop
        nomad job run|stop|revert|scale""",
        (
            "kubectl -n prod delete pod api",
            "kubectl rollout undo deploy/api",
            "helm rollback web 3",
            "argocd app sync a",
        ),
        (
            "kubectl apply -f k8s --dry-run=server",
            "kubectl auth can-i delete pods",
            "kubectl --context kind-dev apply -f k8s",
            "kubectl rollout status deploy/api",
            "helm diff upgrade web .",
        ),
    ),
    Rule(
        "infrastructure.apply",
        "deploy",
        reasons.CHANGES_INFRASTRUCTURE,
        """terraform|tf|tofu|terragrunt apply|destroy|import|taint|untaint|force-unlock|apply-all|destroy-all
        terraform|tofu|terragrunt state rm|mv|push|replace-provider
        terraform|tofu workspace delete
        terragrunt run-all|run apply|destroy
        pulumi up|update|destroy|down|import !--preview-only
        pulumi stack|state rm|delete
        cdk|aws-cdk|cdktf deploy|destroy|bootstrap|watch
        nixos-rebuild switch|boot --target-host
        sam deploy|delete|sync
        ansible-playbook * !-C|--check|--syntax-check|--list-*
        salt * state.apply|state.highstate !test=true""",
        ("tofu apply", "terragrunt run-all destroy", "pulumi up --yes", "ansible-playbook -i prod site.yml"),
        ("terraform plan -destroy", "terraform state list", "cdk diff", "ansible-playbook site.yml --check"),
    ),
    Rule(
        "container.push",
        "package.publish",
        reasons.PUBLISHES,
        f"""{_DOCKER}|buildah|docker-compose|helm|oras|crane push !localhost*|127.0.0.1*|oci://localhost*
        {_DOCKER} image|manifest|compose push !localhost*|127.0.0.1*
        {_DOCKER} buildx|build --push|-o=type=registry*|--output=type=registry* !localhost*|127.0.0.1*""",
        ("docker push acme/api:1.2", "docker buildx build --push -t acme/api ."),
        ("docker push localhost:5000/api", "docker build -t acme/api .", "docker pull acme/api"),
    ),
    Rule(
        "container.deploy",
        "deploy",
        reasons.DEPLOYS,
        "docker stack deploy|rm\ndocker service create|update|rm|scale|rollback",
        ("docker stack deploy -c stack.yml shop",),
        ("docker stack ls", "docker compose up -d"),
    ),
    Rule(
        "container.volume",
        "data.destroy",
        reasons.DELETES_DATA,
        f"{_DOCKER} volume rm|remove|prune\n{_DOCKER} system prune --volumes\npodman system reset",
        ("docker volume rm shop_db", "docker system prune -af --volumes"),
        ("docker volume ls", "docker image prune -f", "docker rm -f web"),
    ),
    Rule(
        "container.project-volumes",
        "work.discard",
        mark("It deletes the data of the project's containers."),
        f"{_DOCKER} compose down -v|--volumes\ndocker-compose|podman-compose down -v|--volumes",
        ("docker compose -f dev.yml down -v",),
        ("docker compose down",),
    ),
)
