{{/* CEL: the request is the controller's. */}}
{{- define "allotment.guard.isController" -}}
request.userInfo.username == 'system:serviceaccount:{{ .Release.Namespace }}:{{ .Values.serviceAccount.name }}'
{{- end }}

{{/* CEL: the request is the garbage collector's or the namespace controller's, with or without credentials of their own. */}}
{{- define "allotment.guard.isCleanUp" -}}
request.userInfo.username in [
  'system:serviceaccount:kube-system:generic-garbage-collector',
  'system:serviceaccount:kube-system:namespace-controller',
  'system:kube-controller-manager']
{{- end }}

{{/* A match condition that exempts those two from a guard. */}}
{{- define "allotment.guard.notAllotmentOrCleanUp" -}}
- name: not-allotment-or-clean-up
  expression: >-
    !({{ include "allotment.guard.isController" . }} ||
    {{- include "allotment.guard.isCleanUp" . | nindent 4 }})
{{- end }}

{{/* CEL: the user has the right "override". Put it last in an expression, so that the authorizer is asked only about a request that would be refused. */}}
{{- define "allotment.guard.mayOverride" -}}
authorizer.group('allotment.dev').resource('tenants').check('override').allowed()
{{- end }}

{{/*
Variables "changedLabels" and "changedAnnotations": the keys in which the request
differs from what is stored. Also "setLabels" and "setAnnotations": the keys
that Allotment has recorded as its own.
*/}}
{{- define "allotment.guard.metadataVariables" -}}
{{- range $field := list "labels" "annotations" }}
- name: old{{ title $field }}
  expression: "oldObject == null ? {} : oldObject.metadata.?{{ $field }}.orValue({})"
- name: new{{ title $field }}
  expression: "object == null ? {} : object.metadata.?{{ $field }}.orValue({})"
- name: changed{{ title $field }}
  expression: >-
    variables.old{{ title $field }}.filter(k, !(k in variables.new{{ title $field }})) +
    variables.new{{ title $field }}.filter(k, variables.old{{ title $field }}[?k] != variables.new{{ title $field }}[?k])
{{- end }}
{{- range $field := list "labels" "annotations" }}
- name: set{{ title $field }}
  expression: variables.oldAnnotations[?'allotment.dev/set-{{ $field }}'].orValue('').split(',')
{{- end }}
{{- end }}

{{/* Takes a list: the chart's context and a policy's name. */}}
{{- define "allotment.guard.binding" -}}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ last . }}
  labels:
    {{- include "allotment.labels" (first .) | nindent 4 }}
spec:
  policyName: {{ last . }}
  validationActions: [Deny]
{{- end }}
