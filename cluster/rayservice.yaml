# The endpoint, inside the Kubernetes cluster only. It does not start without a key:
#   kubectl create secret generic ray-absa-keys --from-literal=RAY_ABSA_API_KEY="$(openssl rand -hex 24)"
apiVersion: ray.io/v1
kind: RayService
metadata:
  name: ray-absa
spec:
  serveConfigV2: |
    http_options: {host: 0.0.0.0, port: 8000, request_timeout_s: 300}
    logging_config: {enable_access_log: false}
    applications:
      - name: ray-absa
        route_prefix: /
        import_path: ray_absa.distributed.serving:application
        args: {min_replicas: 2, max_replicas: 32}
  rayClusterConfig:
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
              env: &proxy
                # Refuses a large body before Serve's proxy holds it.
                - name: RAY_SERVE_HTTP_PROXY_CALLBACK_IMPORT_PATH
                  value: ray_absa.endpoint.front.middleware
              envFrom: &secrets
                - secretRef: {name: ray-absa-keys}
                - secretRef: {name: ray-absa-storage, optional: true}
              resources: {limits: {cpu: "2", memory: 4Gi}}
    workerGroupSpecs:
      - groupName: cpu
        minReplicas: 1
        maxReplicas: 8
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: worker
                image: ray-absa:scoring
                env: *proxy
                envFrom: *secrets
                resources: {limits: {cpu: "4", memory: 4Gi}}
