"""A Serve deployment that takes the same request and does nothing, for serving.py."""

import signal
import sys
import threading

from ray_absa.distributed.runtime import environment, quiet_ray, ray_runtime

QUIET = {"enable_access_log": False}
# Neither changes how a request is served: in that, this deployment has Serve's defaults.
VARIABLES = {"RAY_SERVE_LOG_TO_STDERR": "0", "RAY_SERVE_PROXY_READY_CHECK_TIMEOUT_S": "60"}

with environment(VARIABLES), ray_runtime(None, 2):
    from ray import serve

    @serve.deployment(logging_config=QUIET)
    async def empty(request):
        await request.body()
        return {}

    quiet_ray()
    stop = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    serve.start(http_options={"port": int(sys.argv[-1])}, logging_config=QUIET)
    serve.run(empty.bind())
    print("Serving on", file=sys.stderr, flush=True)
    stop.wait()
