# From the repository's root:
#   docker build -f cluster/Dockerfile --target scoring  -t ray-absa:scoring .
#   docker build -f cluster/Dockerfile --target training -t ray-absa:training .
FROM python:3.11-slim AS base
ENV PIP_NO_CACHE_DIR=1 RAY_USAGE_STATS_ENABLED=0 RAY_USAGE_STATS_REPORT_URL=disabled
# KubeRay's probes call wget. The VM launcher's head starts workers with ssh and rsync.
RUN apt-get update && apt-get install -y --no-install-recommends openssh-client rsync wget \
    && rm -rf /var/lib/apt/lists/*
# The VM launcher mounts Ray's token in ~/.ray, which Docker would otherwise make as root.
RUN useradd --create-home --uid 1000 ray && install -d -o ray -g ray /home/ray/.ray
COPY pyproject.toml README.md LICENSE NOTICE /src/
COPY ray_absa /src/ray_absa

# Scores and serves on CPUs, without torch.
FROM base AS scoring
RUN pip install /src
USER 1000
# The VM launcher reads HOME from the image, and takes /root if there is none.
ENV HOME=/home/ray
WORKDIR /home/ray

# Trains, searches and adapts, and runs everything on GPUs.
FROM base AS training
RUN pip install torch==2.13.0 && pip install '/src[train]'
USER 1000
ENV HOME=/home/ray
WORKDIR /home/ray
