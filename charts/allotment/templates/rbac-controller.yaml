{{- /* The rules come from pkg/internal/client/rights, by `make generate`. This template only chooses among them. */ -}}
{{- $rights := .Files.Get "files/rights.yaml" | fromYaml -}}
{{- $kinds := splitList "," (include "allotment.kinds" .) -}}

{{- /* Takes a list: the chart's context, a name, and a namespace or "". The rules follow it. */ -}}
{{- define "allotment.grant" -}}
{{- $context := index . 0 -}}
{{- $metadata := dict "name" (index . 1) "labels" (include "allotment.labels" $context | fromYaml) -}}
{{- $kind := "ClusterRole" -}}
{{- with index . 2 }}{{ $kind = "Role" }}{{ $_ := set $metadata "namespace" . }}{{ end -}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $metadata.name }}}
subjects:
  - kind: ServiceAccount
    name: {{ $context.Values.serviceAccount.name | quote }}
    namespace: {{ $context.Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
{{- end -}}

{{- $cluster := $rights.cluster -}}
{{- range $kinds -}}
  {{- $kind := splitn "." 2 . -}}
  {{- $cluster = append $cluster (dict "apiGroups" (list ($kind._1 | default "")) "resources" (list $kind._0) "verbs" $rights.copyVerbs) -}}
  {{- $cluster = concat $cluster (get $rights.ifCopied . | default list) -}}
{{- end -}}
{{- if (.Values.restarts | default dict).enabled -}}
  {{- $cluster = concat $cluster $rights.restarts -}}
{{- end -}}
{{- if dig "tenantReaders" true .Values.rbac -}}
  {{- $cluster = concat $cluster $rights.tenantReaders -}}
{{- end -}}
{{- $deleteNamespaces := .Values.rbac.deleteNamespaces -}}
{{- if or $deleteNamespaces (and (kindIs "invalid" $deleteNamespaces) (.Capabilities.APIVersions.Has "security.openshift.io/v1")) -}}
  {{- $cluster = append $cluster $rights.deleteNamespaces -}}
{{- end -}}
{{- /* With no names, the rule would cover every ClusterRole. */ -}}
{{- with .Values.rbac.bindableClusterRoles -}}
  {{- $cluster = append $cluster (set $rights.bind "resourceNames" .) -}}
{{- end -}}

{{ include "allotment.grant" (list . "allotment" "") }}
  {{- toYaml $cluster | nindent 2 }}
{{ include "allotment.grant" (list . "allotment-settings" "kube-public") }}
  {{- toYaml $rights.settings | nindent 2 }}
{{ include "allotment.grant" (list . "allotment-vault" .Values.garden.namespace) }}
  {{- toYaml $rights.vault | nindent 2 }}
{{- if .Values.leaderElect }}
{{ include "allotment.grant" (list . "allotment-lease" .Release.Namespace) }}
  {{- toYaml $rights.lease | nindent 2 }}
{{- end }}
