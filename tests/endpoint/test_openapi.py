"""Generated requests, whose replies must agree with the OpenAPI schema."""

import subprocess
import sys
from pathlib import Path

KEY, ADMIN = "a-key-for-the-tests", "another-key-for-the-tests"


def test_schemathesis(make_app, listen, tmp_path):
    url = listen(make_app(KEY, ADMIN))
    refusals = "[400, 401, 403, 404, 405, 413, 422]"  # its own list lacks 413
    settings = f"[checks.negative_data_rejection]\nexpected-statuses = {refusals}"
    (tmp_path / "schemathesis.toml").write_text(settings)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    checks += ",response_schema_conformance,negative_data_rejection"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"]
    command += [
        "-H",
        f"Authorization: Bearer {ADMIN}",
        "--checks",
        checks,
        "--seed",
        "1",
        "-n",
        "30",
    ]
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert result.returncode == 0, result.stdout
