# Ray's VM launcher:  ray up cluster/aws.yaml,  then  ray dashboard cluster/aws.yaml  (an SSH tunnel).
# `ray up` sends your Ray token to the nodes. Before you run it:
#   1. Push the training image, and name it under `docker`. For a private registry, add its
#      `docker login` to `initialization_commands`.
#   2. Make two instance profiles, both with access to your storage. ray-absa-head must also start
#      and end EC2 instances, pass the workers' role (iam:PassRole) and read the image's id
#      (ssm:GetParameters).
cluster_name: ray-absa
max_workers: 16
idle_timeout_minutes: 5
provider: {type: aws, region: us-east-1, cache_stopped_nodes: false}
auth: {ssh_user: ubuntu}
docker:
  image: registry.example.com/ray-absa:training
  container_name: ray-absa
  run_options: [--ulimit nofile=65536:65536]
head_node_type: head
available_node_types:
  head:
    resources: {CPU: 0}
    node_config:
      InstanceType: m7i.xlarge
      IamInstanceProfile: {Name: ray-absa-head}
      # It has Docker and a current NVIDIA driver. The launcher's default is Ubuntu 18.04.
      ImageId: &image resolve:ssm:/aws/service/deeplearning/ami/x86_64/base-oss-nvidia-driver-gpu-ubuntu-24.04/latest/ami-id
      BlockDeviceMappings: &disk [{DeviceName: /dev/sda1, Ebs: {VolumeSize: 150, VolumeType: gp3}}]
  cpu:
    min_workers: 0
    max_workers: 12
    resources: {}
    node_config:
      InstanceType: c7a.4xlarge
      IamInstanceProfile: {Name: ray-absa-worker}
      ImageId: *image
      BlockDeviceMappings: *disk
  gpu:
    min_workers: 0
    max_workers: 4
    resources: {}
    # The launcher itself only picks NVIDIA's runtime, which shows a container no GPU unasked.
    docker: {worker_run_options: [--gpus=all]}
    node_config:
      InstanceType: g6.2xlarge
      IamInstanceProfile: {Name: ray-absa-worker}
      ImageId: *image
      BlockDeviceMappings: *disk
initialization_commands: []
setup_commands: []
head_setup_commands: [pip install --user boto3]
head_start_ray_commands:
  - ray stop
  - ray start --head --port=6379 --dashboard-host=127.0.0.1 --autoscaling-config=~/ray_bootstrap_config.yaml
worker_start_ray_commands:
  - ray stop
  - ray start --address=$RAY_HEAD_IP:6379
