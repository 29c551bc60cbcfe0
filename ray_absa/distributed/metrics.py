"""Serve's metrics from every node, so that one scrape needs no token for Ray itself."""

from contextlib import suppress

import ray
import requests
from prometheus_client import Metric, generate_latest
from prometheus_client.parser import text_string_to_metric_families

from ray_absa.distributed.internals import token_headers

_PREFIXES = ("ray_serve_", "ray_absa_")


class _Families(dict[str, Metric]):
    """Metrics by name, with the one method that `generate_latest` needs of a registry."""

    def collect(self) -> list[Metric]:
        return list(self.values())


def serve_metrics() -> str:
    """Return the series of Serve and of ray-absa on the live nodes, in Prometheus's text format."""
    families = _Families()
    with requests.Session() as client:
        client.trust_env = False  # the token must not go to a proxy
        client.headers.update(token_headers())
        for node in filter(lambda node: node["Alive"], ray.nodes()):
            host = node["NodeManagerAddress"]
            host = f"[{host}]" if ":" in host else host
            with suppress(requests.RequestException):  # a node that has just gone
                text = client.get(
                    f"http://{host}:{node['MetricsExportPort']}/metrics", timeout=5
                ).text
                for family in text_string_to_metric_families(text):
                    if family.name in families:
                        families[family.name].samples += family.samples
                    elif family.name.startswith(_PREFIXES):
                        families[family.name] = family
    return generate_latest(families).decode()
