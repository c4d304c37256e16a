# Three nodes that share their sites through PostgreSQL. See docs/cluster.md. It needs:
#   kubectl create secret generic sitewalk --from-literal=PGPASSWORD=… --from-literal=SITEWALK_TOKEN=… \
#     --from-literal=AWS_ACCESS_KEY_ID=… --from-literal=AWS_SECRET_ACCESS_KEY=… --from-literal=SITEWALK_SECRET_KEY=…
apiVersion: v1
kind: ConfigMap
metadata:
  name: sitewalk
data:
  # A pod's files end with it, so each sitemap needs a way out.
  sites.toml: |
    [[site]]
    url = "https://example.com"
    out = "/state/sitemaps/example.com"
    publish = "s3://example-com-www"

    [[site]]
    url = "https://example.org"
    out = "/state/sitemaps/example.org"
    serve-sitemap = true  # Any pod hands it out, through the Service below.
---
apiVersion: v1
kind: Service
metadata:
  name: sitewalk
spec:
  selector: {app: sitewalk}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sitewalk
spec:
  replicas: 3
  selector:
    matchLabels: {app: sitewalk}
  template:
    metadata:
      labels: {app: sitewalk}
    spec:
      securityContext: {runAsNonRoot: true}
      containers:
        - name: sitewalk
          image: sitewalk:0.3.0 # Built from the Dockerfile beside this file.
          args:
            - serve
            - --config=/config/sites.toml
            - --state=/state/sitewalk
            - --cluster=postgresql://sitewalk@postgres/sitewalk
            - --listen=0.0.0.0:8370
            - --allow-host=sitewalk.example.com
          envFrom:
            - secretRef: {name: sitewalk}
          ports:
            - {name: http, containerPort: 8370}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            failureThreshold: 30
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: "/healthz?ready", port: http}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 768Mi}
            limits: {memory: 768Mi}
          volumeMounts:
            - {name: config, mountPath: /config}
            - {name: state, mountPath: /state}
      volumes:
        - name: config
          configMap: {name: sitewalk}
        - name: state # Only a cache: the database has the state.
          emptyDir: {}
