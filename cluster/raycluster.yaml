# An autoscaling cluster for `ray-absa submit`. It needs KubeRay 1.7, which makes its token.
# The secret ray-absa-storage holds the credentials of your shared storage, as variables.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: ray-absa
spec:
  rayVersion: "2.61.0"
  authOptions: {mode: token}
  enableInTreeAutoscaling: true
  autoscalerOptions: {version: v2, idleTimeoutSeconds: 120}
  headGroupSpec:
    serviceType: ClusterIP  # reach the dashboard with kubectl port-forward
    rayStartParams: {num-cpus: "0"}
    template:
      spec:
        containers:
          - name: head
            image: ray-absa:training
            envFrom: &storage [{secretRef: {name: ray-absa-storage, optional: true}}]
            resources: {limits: {cpu: "4", memory: 16Gi}}
  workerGroupSpecs:
    - groupName: cpu
      minReplicas: 0
      maxReplicas: 12
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: worker
              image: ray-absa:training
              envFrom: *storage
              resources: {limits: {cpu: "16", memory: 32Gi}}
    - groupName: gpu
      minReplicas: 0
      maxReplicas: 4
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: worker
              image: ray-absa:training
              envFrom: *storage
              resources: {limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: "1"}}
