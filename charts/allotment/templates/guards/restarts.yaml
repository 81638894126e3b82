{{- /* A kind that is copied is left out, since the controller must then write all of it. */ -}}
{{- $copied := splitList "," (include "allotment.kinds" .) -}}
{{- $guarded := list -}}
{{- range list "deployments" "statefulsets" "daemonsets" -}}
  {{- if not (has (printf "%s.apps" .) $copied) }}{{ $guarded = append $guarded . }}{{ end -}}
{{- end -}}
{{- $rollouts := not (has "rollouts.argoproj.io" $copied) -}}
{{- if and (.Values.restarts | default dict).enabled (dig "restarts" true .Values.guards) (or $guarded $rollouts) }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: allotment-restarts
  labels:
    {{- include "allotment.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
      {{- if $guarded }}
      - apiGroups: [apps]
        apiVersions: ["*"]
        resources: {{ toJson $guarded }}
        operations: [UPDATE]
        scope: Namespaced
      {{- end }}
      {{- if $rollouts }}
      - apiGroups: [argoproj.io]
        apiVersions: ["*"]
        resources: [rollouts]
        operations: [UPDATE]
        scope: Namespaced
      {{- end }}
  matchConditions:
    - name: allotment
      expression: {{ include "allotment.guard.isController" . }}
  variables:
    # The kinds have different schemas, so their fields are compared as those of maps.
    - name: after
      expression: dyn(object)
    - name: before
      expression: dyn(oldObject)
    # A Rollout has the annotation on itself, since a change of its template would start a canary.
    - name: isRollout
      expression: request.resource.group == 'argoproj.io'
    - name: newMarks
      expression: >-
        (variables.isRollout ? variables.after : variables.after.spec.template).metadata.?annotations.orValue({})
    - name: oldMarks
      expression: >-
        (variables.isRollout ? variables.before : variables.before.spec.template).metadata.?annotations.orValue({})
    - name: keepsOtherMarks
      expression: >-
        variables.newMarks.all(k, k == 'allotment.dev/restarted-for' || variables.oldMarks[?k] == variables.newMarks[?k]) &&
        variables.oldMarks.all(k, k in variables.newMarks)
  validations:
    - expression: oldObject.metadata.?labels[?'allotment.dev/on-rotation'].orValue('').lowerAscii() in ['restart', 'restart-any']
      reason: Forbidden
      message: Allotment may change only a workload with the label allotment.dev/on-rotation=restart or restart-any
    - expression: >-
        variables.isRollout ||
        [[variables.after, variables.before], [variables.before, variables.after]].all(pair,
        pair[0].metadata.all(k, k in ['generation', 'managedFields', 'resourceVersion'] || (k in pair[1].metadata && pair[0].metadata[k] == pair[1].metadata[k])) &&
        pair[0].spec.all(k, k == 'template' || (k in pair[1].spec && pair[0].spec[k] == pair[1].spec[k])) &&
        pair[0].spec.template.metadata.all(k, k == 'annotations' ||
        (k in pair[1].spec.template.metadata && pair[0].spec.template.metadata[k] == pair[1].spec.template.metadata[k]))) &&
        variables.after.spec.template.spec == variables.before.spec.template.spec && variables.keepsOtherMarks
      reason: Forbidden
      message: Allotment may change only the annotation allotment.dev/restarted-for of a workload's pod template
    - expression: >-
        !variables.isRollout ||
        [[variables.after, variables.before], [variables.before, variables.after]].all(pair,
        pair[0].metadata.all(k, k in ['annotations', 'generation', 'managedFields', 'resourceVersion'] ||
        (k in pair[1].metadata && pair[0].metadata[k] == pair[1].metadata[k])) &&
        pair[0].spec.all(k, k == 'restartAt' || (k in pair[1].spec && pair[0].spec[k] == pair[1].spec[k]))) &&
        variables.keepsOtherMarks
      reason: Forbidden
      message: Allotment may change only spec.restartAt and the annotation allotment.dev/restarted-for of a Rollout
---
{{ include "allotment.guard.binding" (list . "allotment-restarts") }}
{{- end }}
