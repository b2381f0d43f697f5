# A fleet of Trowel processes. Put your own image and --url in, and an Ingress in front. The Secret trowel-database has
# the database's `url`, without its password, and the `password`.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: trowel
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels: { app: trowel }
  template:
    metadata:
      labels: { app: trowel }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      containers:
        - name: trowel
          image: localhost/trowel
          args:
            - serve
            - sandbox
            - --worlds=$(DATABASE_URL)
            - --host=$(POD_IP)
            - --url=https://build.example.com/
          env:
            - name: POD_IP
              valueFrom: { fieldRef: { fieldPath: status.podIP } }
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: trowel-database, key: url } }
            - name: PGPASSWORD
              valueFrom: { secretKeyRef: { name: trowel-database, key: password } }
          ports:
            - { name: http, containerPort: 8080 }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
          # Not /healthz, which also fails while the database is down. Restarting would not mend that.
          livenessProbe:
            httpGet: { path: /metrics, port: http }
            timeoutSeconds: 5
          resources:
            requests: { cpu: "1", memory: 2Gi }
            limits: { memory: 2Gi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
          volumeMounts:
            - { name: working-copies, mountPath: /tmp }
      volumes:
        - { name: working-copies, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: trowel
spec:
  selector: { app: trowel }
  ports:
    - { name: http, port: 80, targetPort: http }
