"""The files in cluster/, against the schemas and the code that will read them."""

import gzip
import json
import re
from importlib.resources import files
from types import SimpleNamespace

import jsonschema
import pytest
import yaml

from helpers import ROOT
from ray_absa.endpoint.settings import ServeSettings

DOCKERFILE = (ROOT / "cluster/Dockerfile").read_text()
AWS = yaml.safe_load((ROOT / "cluster/aws.yaml").read_text())


def closed(schema):
    """The published schemas let a misspelt key pass."""
    if isinstance(schema, dict):
        schema = {key: closed(value) for key, value in schema.items()}
        if schema.get("type") == "object" and "properties" in schema:
            schema.setdefault("additionalProperties", False)
    return schema


@pytest.mark.parametrize("kind", ["raycluster", "rayjob", "rayservice"])
def test_the_kuberay_manifests(real_data, kind):
    with gzip.open(real_data / f"kuberay/ray.io_{kind}s.yaml.gz") as file:
        versions = yaml.load(file, yaml.CSafeLoader)["spec"]["versions"]
    (schema,) = (closed(v["schema"]["openAPIV3Schema"]) for v in versions if v["name"] == "v1")
    manifest = yaml.safe_load((ROOT / f"cluster/{kind}.yaml").read_text())
    validator = jsonschema.Draft4Validator(schema)
    validator.validate(manifest)
    manifest["spec"]["misspelt"] = 1
    assert not validator.is_valid(manifest)


def test_the_serve_and_launcher_configs():
    from ray.serve.schema import ServeDeploySchema

    service = yaml.safe_load((ROOT / "cluster/rayservice.yaml").read_text())
    config = ServeDeploySchema(**yaml.safe_load(service["spec"]["serveConfigV2"]))
    assert not ServeSettings.of(config.applications[0].args).behind_gateway
    schema = json.loads((files("ray") / "autoscaler/ray-schema.json").read_text())
    jsonschema.validate(yaml.safe_load((ROOT / "cluster/aws.yaml").read_text()), schema)


@pytest.mark.parametrize("node_type", AWS["available_node_types"])
def test_the_container_that_the_launcher_would_start(node_type):
    from ray.autoscaler._private.auth_token import AUTH_TOKEN_REMOTE_PATH
    from ray.autoscaler._private.command_runner import DockerCommandRunner
    from ray.autoscaler.v2.instance_manager.config import AutoscalingConfig

    base, _, training = DOCKERFILE.split("\nFROM ")[1:]
    variables = " ".join(re.findall(r"^ENV (.*)", base + training, re.MULTILINE)).split()
    replies = {"command -v": "/usr/bin/docker", ".Config.Env": json.dumps(variables)}
    commands = []

    def on_host(command, **_):
        commands.append(command)
        return next((reply for part, reply in replies.items() if part in command), "").encode()

    runner = DockerCommandRunner(
        AutoscalingConfig(AWS, skip_content_hash=True).get_docker_config(node_type),
        auth_config=AWS["auth"],
        cluster_name=AWS["cluster_name"],
        **dict.fromkeys(["log_prefix", "node_id", "provider", "process_runner", "use_internal_ip"]),
    )
    runner.ssh_command_runner = SimpleNamespace(run=on_host, ssh_user="ubuntu", cluster_name="a")
    mounts = {AUTH_TOKEN_REMOTE_PATH: "token"}
    runner.run_init(as_head=node_type == "head", file_mounts=mounts, sync_run_yet=True)

    (start,) = (command for command in commands if command.startswith("docker run"))
    assert ":/home/ray/.ray/auth_token " in start
    assert ("--gpus=all" in start) == (node_type == "gpu")
    assert "openssh-client" in base and "rsync" in base


def test_no_node_is_left_with_the_launchers_defaults():
    from ray.autoscaler._private.aws.config import DEFAULT_AMI, _check_ami
    from ray.autoscaler._private.util import prepare_config

    config = prepare_config(AWS)
    _check_ami(config)
    for node_type in config["available_node_types"].values():
        assert node_type["node_config"]["ImageId"] not in DEFAULT_AMI.values()
        assert node_type["node_config"]["IamInstanceProfile"]["Name"]
