# From the repository's root:
#   docker build -f cluster/Dockerfile --target scoring  -t ray-absa:scoring .
#   docker build -f cluster/Dockerfile --target training -t ray-absa:training .
FROM python:3.11-slim AS base
ENV PIP_NO_CACHE_DIR=1 RAY_USAGE_STATS_ENABLED=0 RAY_USAGE_STATS_REPORT_URL=disabled
# KubeRay's probes call wget, and the VM launcher rsync.
RUN apt-get update && apt-get install -y --no-install-recommends wget rsync \
    && rm -rf /var/lib/apt/lists/* && useradd --create-home --uid 1000 ray
COPY pyproject.toml README.md LICENSE NOTICE /src/
COPY ray_absa /src/ray_absa

# Scores and serves on CPUs, without torch.
FROM base AS scoring
RUN pip install /src
USER 1000
WORKDIR /home/ray

# Trains, searches and adapts, and runs everything on GPUs.
FROM base AS training
RUN pip install torch==2.13.0 && pip install '/src[train]'
USER 1000
WORKDIR /home/ray
