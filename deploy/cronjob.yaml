# One site: its state, and a nightly crawl. Copy both for each further site.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: sitewalk-example-com
spec:
  # SQLite needs a local or block volume, not a network file system.
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 2Gi
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: sitewalk-example-com
spec:
  schedule: "30 3 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2 # A retry resumes the crawl.
      template:
        spec:
          restartPolicy: Never
          securityContext:
            # No fsGroup: it would change the group and mode of every file in the web root.
            runAsUser: 33 # The user who may write to the web root; 33 is Debian's www-data.
            runAsGroup: 33
          initContainers:
            - name: own-state
              image: sitewalk:0.3.0
              command: [chown, "33:33", /state]
              securityContext: {runAsUser: 0}
              volumeMounts:
                - {name: state, mountPath: /state}
          containers:
            - name: sitewalk
              image: sitewalk:0.3.0 # Built from the Dockerfile beside this file.
              # Exit 3 means that the sitemap was published, so the job must not fail on it.
              command: [/bin/sh, -c, 'sitewalk "$@" || [ $? -eq 3 ]', sh]
              args: ["https://example.com", --out, /out, --max-time, 4h]
              resources:
                requests: {cpu: 500m, memory: 640Mi}
                limits: {memory: 640Mi}
              volumeMounts:
                - {name: state, mountPath: /state}
                - {name: site, mountPath: /out}
          volumes:
            - name: state
              persistentVolumeClaim: {claimName: sitewalk-example-com}
            - name: site
              persistentVolumeClaim: {claimName: example-com-web-root} # The volume that your web server serves.
