# Ray's VM launcher:  ray up cluster/aws.yaml,  then  ray dashboard cluster/aws.yaml  (an SSH tunnel).
# Push the training image to your registry first. The nodes get storage access from their instance
# profile, and Ray's token from your own ~/.ray/auth_token (ray get-auth-token --generate).
cluster_name: ray-absa
max_workers: 16
idle_timeout_minutes: 5
provider: {type: aws, region: us-east-1, cache_stopped_nodes: false}
auth: {ssh_user: ubuntu}
docker:
  image: registry.example.com/ray-absa:training
  container_name: ray-absa
file_mounts:
  "~/.ray/auth_token": ~/.ray/auth_token
head_node_type: head
available_node_types:
  head:
    resources: {CPU: 0}
    node_config: {InstanceType: m7i.xlarge}
  cpu:
    min_workers: 0
    max_workers: 12
    resources: {}
    node_config: {InstanceType: c7a.4xlarge}
  gpu:
    min_workers: 0
    max_workers: 4
    resources: {}
    node_config: {InstanceType: g6.2xlarge}
setup_commands: []
head_setup_commands: [pip install --user boto3]
head_start_ray_commands:
  - ray stop
  - ray start --head --port=6379 --dashboard-host=127.0.0.1 --autoscaling-config=~/ray_bootstrap_config.yaml
worker_start_ray_commands:
  - ray stop
  - ray start --address=$RAY_HEAD_IP:6379
