{{/*
Turns a list of kinds into sorted "<plural>.<group>" names, separated by commas.
RBAC needs both parts, and a chart cannot ask the cluster for them.
Takes a dict: "value", the list's name for messages, and "kinds".
*/}}
{{- define "allotment.resolveKinds" -}}
{{- $builtIn := dict
  "secrets" "secrets|secret"
  "configmaps" "configmaps|configmap|cm"
  "resourcequotas" "resourcequotas|resourcequota|quota"
  "limitranges" "limitranges|limitrange|limits"
  "serviceaccounts" "serviceaccounts|serviceaccount|sa"
  "podtemplates" "podtemplates|podtemplate"
  "networkpolicies.networking.k8s.io" "networkpolicies|networkpolicy|netpol"
  "poddisruptionbudgets.policy" "poddisruptionbudgets|poddisruptionbudget|pdb"
  "roles.rbac.authorization.k8s.io" "roles|role"
  "rolebindings.rbac.authorization.k8s.io" "rolebindings|rolebinding"
-}}
{{- $resolved := list -}}
{{- range $typed := .kinds -}}
  {{- $kind := regexReplaceAll `^([^.]+)\.v[0-9]+((alpha|beta)[0-9]+)?(\.|$)` (lower (trim $typed)) "${1}." | trimSuffix "." -}}
  {{- $parts := splitn "." 2 $kind -}}
  {{- $known := false -}}
  {{- range $name, $spellings := $builtIn -}}
    {{- if and (has $parts._0 (splitList "|" $spellings)) (or (not $parts._1) (eq $parts._1 (default "" (splitn "." 2 $name)._1))) -}}
      {{- $kind = $name -}}
      {{- $known = true -}}
    {{- end -}}
  {{- end -}}
  {{- if regexMatch `^(pods?|po|services?|svc|persistentvolumeclaims?|pvc|jobs?(\.batch)?|events?(\.events\.k8s\.io)?|.*\.allotment\.dev)$` $kind -}}
    {{- fail (printf "%s: %q cannot be copied; Pods, Jobs, Services, PersistentVolumeClaims, Events and Allotment's own kinds never can" $.value $typed) -}}
  {{- end -}}
  {{- if not (or $known $parts._1) -}}
    {{- fail (printf "%s: cannot tell the API group of %q; write <plural>.<group>, as in certificates.cert-manager.io" $.value $typed) -}}
  {{- end -}}
  {{- if and (not $known) (regexMatch `^[^.]*[A-Z]` $typed) -}}
    {{- fail (printf "%s: %q looks like a Kind; write the plural name that `kubectl api-resources` shows" $.value $typed) -}}
  {{- end -}}
  {{- $resolved = append $resolved $kind -}}
{{- end -}}
{{ $resolved | uniq | sortAlpha | join "," }}
{{- end }}

{{- define "allotment.kinds" -}}
{{ include "allotment.resolveKinds" (dict "value" "kinds" "kinds" .Values.kinds) }}
{{- end }}

{{- define "allotment.tenantKinds" -}}
{{- $kinds := splitList "," (include "allotment.kinds" .) -}}
{{- $tenantKinds := include "allotment.resolveKinds" (dict "value" "tenantKinds" "kinds" .Values.tenantKinds) -}}
{{- range compact (splitList "," $tenantKinds) -}}
  {{- if not (has . $kinds) -}}
    {{- fail (printf "tenantKinds: %q is not in kinds; add it there too" .) -}}
  {{- end -}}
{{- end -}}
{{ $tenantKinds }}
{{- end }}
