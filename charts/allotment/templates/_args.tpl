{{/* The arguments of the controller, as a YAML list. */}}
{{- define "allotment.args" -}}
{{- $v := .Values -}}
{{- $flags := dict
  "garden-namespace" $v.garden.namespace
  "namespace-prefix" $v.namespacePrefix
  "role-label" $v.roleLabel
  "kinds" (include "allotment.kinds" .)
  "require-audience" $v.requireAudience
  "prune-delay" $v.pruneDelay
  "max-concurrent-writes" (int $v.maxConcurrentWrites)
  "allow-unsafe-kubeconfigs" $v.allowUnsafeKubeconfigs
  "leader-elect" $v.leaderElect
  "metrics-bind-address" (ternary (printf ":%d" (int $v.metrics.port)) "0" $v.metrics.enabled)
  "health-probe-bind-address" (printf ":%d" (int $v.health.port))
  "zap-log-level" $v.log.level
  "zap-encoder" $v.log.format
-}}
{{- with $v.defaultDeletionPolicy }}{{ $_ := set $flags "default-deletion-policy" . }}{{ end -}}
{{- $restarts := $v.restarts | default dict -}}
{{- $_ := set $flags "restart-workloads" ($restarts.enabled | default false) -}}
{{- with $restarts.delay }}{{ $_ := set $flags "restart-delay" . }}{{ end -}}
{{- with $restarts.reloadDelay }}{{ $_ := set $flags "reload-delay" . }}{{ end -}}
{{- with $restarts.maxConcurrent }}{{ $_ := set $flags "max-concurrent-restarts" (int .) }}{{ end -}}
{{- with trim $v.sourceSelector }}{{ $_ := set $flags "source-selector" . }}{{ end -}}
{{- with $v.skipMetadata }}{{ $_ := set $flags "skip-metadata" (join "," .) }}{{ end -}}
{{- with $v.keepMetadata }}{{ $_ := set $flags "keep-metadata" (join "," .) }}{{ end -}}
{{- with $v.excludeNamespaces }}{{ $_ := set $flags "exclude-namespaces" (join "," .) }}{{ end -}}
{{- with $v.unset }}{{ $_ := set $flags "unset" (join "," .) }}{{ end -}}
{{- if hasKey $v "tenantKinds" }}{{ $_ := set $flags "tenant-kinds" (include "allotment.tenantKinds" .) }}{{ end -}}
{{- $args := list "run" -}}
{{- range $name, $value := $flags -}}
  {{- $args = append $args (printf "--%s=%v" $name $value) -}}
{{- end -}}
{{- range $v.extraArgs -}}
  {{- $name := regexFind "^[^= ]+" (trimPrefix "--" .) -}}
  {{- if hasKey $flags $name -}}
    {{- fail (printf "extraArgs: --%s has a value of its own in this chart; set that, so that rights and guards agree with it" $name) -}}
  {{- end -}}
  {{- $args = append $args . -}}
{{- end -}}
{{ toYaml $args }}
{{- end }}
