{{- /* What values.schema.json cannot say, or cannot say clearly. */ -}}
{{- $v := .Values -}}
{{- if and (gt (int $v.replicas) 1) (not $v.leaderElect) -}}
  {{- fail "leaderElect: false needs replicas: 1, or the replicas would all write at once" -}}
{{- end -}}
{{- if and $v.metrics.enabled (eq (int $v.metrics.port) (int $v.health.port)) -}}
  {{- fail "metrics.port and health.port must differ" -}}
{{- end -}}
{{- if and $v.metrics.serviceMonitor.enabled (not $v.metrics.enabled) -}}
  {{- fail "metrics.serviceMonitor.enabled needs metrics.enabled" -}}
{{- end -}}
{{- if hasKey (default dict $v.podLabels) "app.kubernetes.io/name" -}}
  {{- fail "podLabels: app.kubernetes.io/name selects the pods and cannot be changed" -}}
{{- end -}}
{{- if hasPrefix "kube-" $v.namespacePrefix -}}
  {{- fail "namespacePrefix: names that start with kube- are reserved" -}}
{{- end -}}
{{- if and (regexMatch `(^|\.)allotment\.dev/` $v.roleLabel) (ne $v.roleLabel "allotment.dev/role") -}}
  {{- fail "roleLabel: other keys under allotment.dev are reserved; use allotment.dev/role or a key of your own" -}}
{{- end -}}
