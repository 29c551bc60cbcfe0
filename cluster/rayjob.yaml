# One job on a cluster of its own, which is deleted afterwards. The spec lies on shared storage.
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: ray-absa-score
spec:
  entrypoint: ray-absa run s3://shop/jobs/score.yaml --address auto
  shutdownAfterJobFinishes: true
  backoffLimit: 2  # a second try resumes
  rayClusterSpec:
    rayVersion: "2.61.0"
    authOptions: {mode: token}
    enableInTreeAutoscaling: true
    autoscalerOptions: {version: v2}
    headGroupSpec:
      serviceType: ClusterIP
      rayStartParams: {num-cpus: "0"}
      template:
        spec:
          containers:
            - name: head
              image: ray-absa:scoring
              envFrom: &storage [{secretRef: {name: ray-absa-storage, optional: true}}]
              resources: {limits: {cpu: "4", memory: 8Gi}}
    workerGroupSpecs:
      - groupName: cpu
        minReplicas: 1
        maxReplicas: 12
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: worker
                image: ray-absa:scoring
                envFrom: *storage
                resources: {limits: {cpu: "16", memory: 16Gi}}
