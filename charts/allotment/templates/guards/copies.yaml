{{- if .Values.guards.copies }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: allotment-copies
  labels:
    {{- include "allotment.labels" . | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    # An id alone makes a copy, and a selector cannot see annotations. The condition "marked" selects instead.
    objectSelector: {}
    resourceRules:
      {{- range append (splitList "," (include "allotment.kinds" .)) "rolebindings.rbac.authorization.k8s.io" | uniq }}
      {{- $kind := splitn "." 2 . }}
      - apiGroups: [{{ $kind._1 | default "" | quote }}]
        apiVersions: ["*"]
        resources: [{{ $kind._0 }}, {{ $kind._0 }}/status]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      {{- end }}
  matchConditions:
    {{- include "allotment.guard.notAllotmentOrCleanUp" . | nindent 4 }}
    - name: marked
      expression: >-
        [oldObject, object].exists(o, o != null &&
        (o.metadata.?labels[?'allotment.dev/copy'].hasValue() || o.metadata.?annotations[?'allotment.dev/id'].hasValue()))
  variables:
    {{- include "allotment.guard.metadataVariables" . | trim | nindent 4 }}
    - name: id
      expression: "request.namespace + '/' + string((object == null ? oldObject : object).metadata.name)"
    - name: resource
      expression: "request.resource.resource + (request.resource.group == '' ? '' : '.' + request.resource.group)"
    # This is the controller's rule. Other operators hand a copy's marks down to the objects that they derive
    # from it, so a copy must be of the kind that it names. Copies from before that annotation name none, and
    # what is derived from those is told by its owner. An object whose id names another object is a clone.
    {{- range $name, $side := dict "wasCopy" (list "old" "oldObject") "isCopy" (list "new" "object") }}
    {{- $labels := printf "variables.%sLabels" (first $side) }}
    {{- $annotations := printf "variables.%sAnnotations" (first $side) }}
    {{- $object := last $side }}
    - name: {{ $name }}
      expression: >-
        {{ $object }} != null &&
        ('allotment.dev/kind' in {{ $annotations }}
        ? {{ $annotations }}['allotment.dev/kind'] == variables.resource
        : !{{ $object }}.metadata.?ownerReferences.orValue([]).exists(o, o.name == {{ $object }}.metadata.name && o.kind != request.kind.kind)) &&
        ('allotment.dev/id' in {{ $annotations }}
        ? {{ $annotations }}['allotment.dev/id'] == variables.id
        : {{ $labels }}[?'allotment.dev/copy'].orValue('') == 'true' &&
        ['allotment.dev/source', 'allotment.dev/source-namespace-uid'].all(k, {{ $annotations }}[?k].orValue('') != ''))
    {{- end }}
    - name: edits
      expression: request.operation == 'UPDATE' && variables.wasCopy
    - name: openFields
      expression: >-
        ['apiVersion', 'kind', 'metadata', 'status'] +
        (request.resource.group == '' && request.resource.resource == 'serviceaccounts' ? ['secrets', 'imagePullSecrets'] : [])
    - name: changedMarks
      expression: >-
        variables.changedLabels.filter(k, k.startsWith('allotment.dev/') || k == '{{ .Values.roleLabel }}' || k in variables.setLabels) +
        variables.changedAnnotations.filter(k, k.startsWith('allotment.dev/') || k in variables.setAnnotations)
    - name: remedy
      expression: >-
        'allotment.dev/access' in variables.oldLabels
        ? 'change spec.access of Tenant ' + string(variables.oldLabels['allotment.dev/access']) + ' instead'
        : 'change its source, ' + string(variables.oldAnnotations[?'allotment.dev/source'].orValue('in the garden')) + ', instead'
    - name: mayOverride
      expression: {{ include "allotment.guard.mayOverride" . }}
  validations:
    - expression: variables.wasCopy || !variables.isCopy || variables.mayOverride
      reason: Forbidden
      message: only Allotment may mark an object as a copy; leave out the label allotment.dev/copy and the annotation allotment.dev/id
    - expression: >-
        request.operation != 'DELETE' || !variables.wasCopy ||
        has(namespaceObject.metadata.deletionTimestamp) || variables.mayOverride
      reason: Forbidden
      messageExpression: "'Allotment manages this object, so it cannot be deleted; ' + variables.remedy"
    - expression: >-
        !variables.edits ||
        (object.all(k, k in variables.openFields || (k in oldObject && object[k] == oldObject[k])) &&
        oldObject.all(k, k in variables.openFields || k in object)) ||
        variables.mayOverride
      reason: Forbidden
      messageExpression: "'Allotment manages this object, so its content cannot be changed; ' + variables.remedy"
    - expression: "!variables.edits || size(variables.changedMarks) == 0 || variables.mayOverride"
      reason: Forbidden
      messageExpression: >-
        'Allotment manages this object, so ' + string(variables.changedMarks[0]) + ' cannot be changed; ' + variables.remedy
    # A finalizer would keep a revoked copy readable. An operator that finalizes this kind has the right to that in
    # all namespaces. The check names none, so a right that a team has in its own does not count.
    - expression: >-
        !variables.edits ||
        object.metadata.?finalizers.orValue([]).all(f, f in oldObject.metadata.?finalizers.orValue([])) ||
        authorizer.group(request.resource.group).resource(request.resource.resource).subresource('finalizers').check('update').allowed() ||
        variables.mayOverride
      reason: Forbidden
      messageExpression: >-
        'Allotment manages this object, so it cannot be given a finalizer without the right to update ' +
        request.resource.resource + '/finalizers in all namespaces'
    # An owner would let the garbage collector delete a copy.
    - expression: >-
        !variables.edits ||
        object.metadata.?ownerReferences.orValue([]).all(o, o in oldObject.metadata.?ownerReferences.orValue([])) ||
        variables.mayOverride
      reason: Forbidden
      message: Allotment manages this object, so it cannot be given an owner
---
{{ include "allotment.guard.binding" (list . "allotment-copies") }}
{{- end }}
