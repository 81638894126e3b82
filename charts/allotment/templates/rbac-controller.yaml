{{- /* A test keeps these rules equal to those that the controller checks at start, in pkg/internal/rights. */ -}}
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

{{ include "allotment.grant" (list . "allotment" "") }}
  {{- range $kinds }}
  {{- $kind := splitn "." 2 . }}
  - {apiGroups: [{{ $kind._1 | default "" | quote }}], resources: [{{ quote $kind._0 }}], verbs: [get, list, watch, create, update, patch, delete]}
  {{- end }}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch, create, patch]}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch, patch]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch]}
  - {apiGroups: [allotment.dev], resources: [tenants], verbs: [get, list, watch, create, patch, delete, override]}
  - {apiGroups: [allotment.dev], resources: [subtenants, vaultsecrets], verbs: [get, list, watch]}
  - {apiGroups: [allotment.dev], resources: [deliveries], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [allotment.dev], resources: [memberclusters], verbs: [list, watch, patch]}
  - apiGroups: [allotment.dev]
    resources: [tenants/status, tenants/finalizers, subtenants/status, memberclusters/status, vaultsecrets/status]
    verbs: [update]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [tenants.allotment.dev, subtenants.allotment.dev]
    verbs: [get]
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get, list, watch, create, update, delete]}
  {{- /* With no names, the rule would cover every ClusterRole. */}}
  {{- with .Values.rbac.bindableClusterRoles }}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], resourceNames: {{ toJson . }}, verbs: [bind]}
  {{- end }}
  {{- if has "roles.rbac.authorization.k8s.io" $kinds }}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles], verbs: [escalate]}
  {{- end }}
  {{- if has "rolebindings.rbac.authorization.k8s.io" $kinds }}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles], verbs: [bind]}
  {{- end }}
{{ include "allotment.grant" (list . "allotment-settings" "kube-public") }}
  - {apiGroups: [""], resources: [configmaps], verbs: [create]}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [allotment-settings], verbs: [get, update]}
{{ include "allotment.grant" (list . "allotment-vault" .Values.garden.namespace) }}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, create, update, delete]}
  - {apiGroups: [""], resources: [serviceaccounts/token], verbs: [create]}
{{- if .Values.leaderElect }}
{{ include "allotment.grant" (list . "allotment-lease" .Release.Namespace) }}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [allotment], verbs: [get, update]}
{{- end }}
