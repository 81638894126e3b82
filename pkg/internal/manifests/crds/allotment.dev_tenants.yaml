---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: tenants.allotment.dev
spec:
  group: allotment.dev
  names:
    categories:
    - allotment
    kind: Tenant
    listKind: TenantList
    plural: tenants
    singular: tenant
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.namespace
      name: Namespace
      type: string
    - jsonPath: .spec.parent
      name: Parent
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.protected
      name: Protected
      priority: 1
      type: boolean
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          Tenant gets a namespace of its own, stocked with copies of what the garden
          and its ancestors share. Its labels, merged down the tree, are what the
          audience of a source selects.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: What the tenant gets. Every field is optional.
            properties:
              access:
                description: |-
                  Who may work in this tenant's namespace and those below it. Each
                  ClusterRole becomes a RoleBinding named allotment:<tenant>:<clusterRole>.
                items:
                  description: Access grants one ClusterRole inside a tenant's namespaces.
                  properties:
                    clusterRole:
                      description: |-
                        The ClusterRole to bind, such as admin, edit or view. The controller
                        must be allowed to bind it.
                      maxLength: 160
                      minLength: 1
                      pattern: ^[^/%\s]+$
                      type: string
                    subjects:
                      description: Who gets the role.
                      items:
                        description: Subject is a user, group or ServiceAccount, as
                          in a RoleBinding.
                        properties:
                          apiGroup:
                            description: Accepted so that subjects can be pasted from
                              a RoleBinding. The kind decides the group.
                            enum:
                            - ""
                            - rbac.authorization.k8s.io
                            type: string
                          kind:
                            description: User, Group or ServiceAccount.
                            enum:
                            - User
                            - Group
                            - ServiceAccount
                            type: string
                          name:
                            description: The subject's name.
                            maxLength: 512
                            minLength: 1
                            type: string
                          namespace:
                            description: A ServiceAccount's namespace. Absent means
                              that of the Tenant that grants the role.
                            maxLength: 63
                            type: string
                        required:
                        - kind
                        - name
                        type: object
                      maxItems: 64
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - clusterRole
                  - subjects
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              defaultQuota:
                additionalProperties:
                  allOf:
                  - anyOf:
                    - enum: ["a fraction in quotes, such as '0.5', or in thousandths, such as 500m"]
                    - multipleOf: 1
                  - anyOf:
                    - enum: ["no sign, no space and no B: write it as 2, '0.5', 500m, 512Mi or 4Gi"]
                    - minimum: 0
                  - anyOf:
                    - enum: ["no sign, no space and no B: write it as 2, '0.5', 500m, 512Mi or 4Gi"]
                    - pattern: ^([0-9]+[.]?[0-9]*|[.][0-9]+)(m|[kMGTP]|[KMGTP]i)?$
                  maxLength: 40
                  x-kubernetes-int-or-string: true
                description: |-
                  What each namespace below this tenant asks for, where its Tenant names no share of a budget. For
                  each key, the nearest defaultQuota counts. A key that none of them has is zero.
                maxProperties: 16
                type: object
                x-kubernetes-validations:
                - message: a key is unknown; write requests.cpu, requests.memory,
                    requests.storage, requests.ephemeral-storage, limits.cpu, limits.memory,
                    limits.ephemeral-storage, pods, services, services.loadbalancers,
                    services.nodeports, persistentvolumeclaims, count/deployments.apps,
                    requests.nvidia.com/gpu, requests.hugepages-2Mi, CLASS.storageclass.storage.k8s.io/requests.storage
                    or CLASS.deviceclass.resource.k8s.io/devices
                  rule: self.all(k, k.matches('^((requests|limits)[.](cpu|memory|ephemeral-storage)|requests[.](storage|hugepages-[0-9]{1,4}[KMG]i)|pods|services([.](loadbalancers|nodeports))?|persistentvolumeclaims|replicationcontrollers|secrets|configmaps|resourcequotas|count/[a-z0-9][-a-z0-9.]{0,61}[a-z0-9]|requests[.][-a-z0-9.]{3,100}/[-A-Za-z0-9_.]{1,63}|[-a-z0-9.]{1,100}[.]storageclass[.]storage[.]k8s[.]io/(requests[.]storage|persistentvolumeclaims)|[-a-z0-9.]{1,100}[.]deviceclass[.]resource[.]k8s[.]io/devices)$'))
                - message: a quota on Secrets, ConfigMaps, ServiceAccounts, RoleBindings,
                    ResourceQuotas, Deliveries or Events would block what Allotment
                    itself writes; leave that key out
                  rule: self.all(k, !k.matches('^((count/)?(secrets|configmaps|resourcequotas)|count/(serviceaccounts|events([.]events[.]k8s[.]io)?|rolebindings[.]rbac[.]authorization[.]k8s[.]io|deliveries[.]allotment[.]dev))$'))
                - message: 'objects and devices are counted in whole numbers, as in
                    pods: 20'
                  rule: self.all(k, k.matches('[.](cpu|memory|storage|ephemeral-storage|hugepages-[^/]*)$')
                    || type(self[k]) == int || !self[k].matches('[.m]'))
              deletionPolicy:
                description: |-
                  What deleting the Tenant does to its namespace. Under Delete, Kubernetes collects the namespace with
                  all that is in it. Under Retain, the namespace stays with its copies. Absent means the controller's
                  --default-deletion-policy (Delete) for a namespace that Allotment created. Absent means Retain for
                  one that it adopted.
                enum:
                - Delete
                - Retain
                type: string
              deniedRoles:
                description: |-
                  The roles of the sources that this tenant and its descendants do not get, whatever roles says. Adding
                  one revokes at once. It does not stop a required source.
                items:
                  maxLength: 63
                  pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              folder:
                description: |-
                  Whether this Tenant only groups others. A folder has no namespace in any cluster. It passes down all
                  that a parent does, and can hold a budget. The field cannot be changed later.
                type: boolean
              maxSubtenantTTL:
                description: |-
                  The longest that a Subtenant below this tenant lasts without being renewed, such as 72h. It is also
                  the ttl of one that names none. Absent means the nearest ancestor's value, or no limit.
                maxLength: 24
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: write a duration of at least 1s in hours, minutes and seconds,
                    such as 90m or 72h (three days); for no limit, leave the field
                    out
                  rule: type(self) == string && self.matches('^([0-9]{1,5}([.][0-9]+)?[hms])+$')
                    && duration(self) >= duration('1s')
              maxSubtenants:
                description: |-
                  How many tenants may be made with Subtenants below this one, at any
                  depth. The default, 0, turns self-service off. Lowering it deletes none.
                format: int32
                minimum: 0
                type: integer
              memberSelector:
                description: |-
                  The MemberClusters, by label, in which the tenant also gets its namespace and copies. Absent means
                  the parent's choice, or none. {} selects all.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              membersOnly:
                description: |-
                  Whether the tenant gets its copies in its members alone. The hub keeps its
                  namespace, its access and the copies of required sources. Absent means the
                  parent's choice, or false.
                type: boolean
              namespace:
                description: |-
                  The name of the tenant's namespace. Absent means the controller's --namespace-prefix ("tenant-") and
                  the Tenant's name. The field cannot be changed, added or removed later. A namespace that exists
                  already is taken up only if it has the label allotment.dev/tenant=<name>.
                maxLength: 63
                pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$
                type: string
              namespaceMetadata:
                description: |-
                  Labels and annotations for this tenant's namespace and those below it. The nearer tenant's value
                  wins. Keys that others have put on a namespace stay.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations for the namespace. One that is dropped
                      here goes from the namespace.
                    maxProperties: 64
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels for the namespace. One that is dropped here
                      goes from the namespace.
                    maxProperties: 64
                    type: object
                type: object
              parent:
                description: |-
                  The Tenant above this one. Absent means that this one is a root. Changing it moves the whole
                  subtree. A tenant inherits labels, namespaceMetadata, access, memberSelector, membersOnly and
                  protected from its ancestors. It is offered the sources in their namespaces. A tree is at most 16
                  tenants deep.
                maxLength: 63
                pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$
                type: string
              protected:
                description: |-
                  Whether the Tenant and its namespace are protected from deletion. The chart's guard refuses to
                  delete either. The namespace outlives the Tenant, whatever deletionPolicy says. Absent means the
                  nearest ancestor's choice. If none has one, protection stays as it is. A self-made tenant is never protected.
                type: boolean
              quota:
                additionalProperties:
                  allOf:
                  - anyOf:
                    - enum: ["a fraction in quotes, such as '0.5', or in thousandths, such as 500m"]
                    - multipleOf: 1
                  - anyOf:
                    - enum: ["no sign, no space and no B: write it as 2, '0.5', 500m, 512Mi or 4Gi"]
                    - minimum: 0
                  - anyOf:
                    - enum: ["no sign, no space and no B: write it as 2, '0.5', 500m, 512Mi or 4Gi"]
                    - pattern: ^([0-9]+[.]?[0-9]*|[.][0-9]+)(m|[kMGTP]|[KMGTP]i)?$
                  maxLength: 40
                  x-kubernetes-int-or-string: true
                description: |-
                  The budget of this tenant and all below it. Each key is cut out of the
                  nearest ancestor's quota that has the key. The tenant's own namespace gets
                  what those below it leave.
                maxProperties: 16
                type: object
                x-kubernetes-validations:
                - message: a key is unknown; write requests.cpu, requests.memory,
                    requests.storage, requests.ephemeral-storage, limits.cpu, limits.memory,
                    limits.ephemeral-storage, pods, services, services.loadbalancers,
                    services.nodeports, persistentvolumeclaims, count/deployments.apps,
                    requests.nvidia.com/gpu, requests.hugepages-2Mi, CLASS.storageclass.storage.k8s.io/requests.storage
                    or CLASS.deviceclass.resource.k8s.io/devices
                  rule: self.all(k, k.matches('^((requests|limits)[.](cpu|memory|ephemeral-storage)|requests[.](storage|hugepages-[0-9]{1,4}[KMG]i)|pods|services([.](loadbalancers|nodeports))?|persistentvolumeclaims|replicationcontrollers|secrets|configmaps|resourcequotas|count/[a-z0-9][-a-z0-9.]{0,61}[a-z0-9]|requests[.][-a-z0-9.]{3,100}/[-A-Za-z0-9_.]{1,63}|[-a-z0-9.]{1,100}[.]storageclass[.]storage[.]k8s[.]io/(requests[.]storage|persistentvolumeclaims)|[-a-z0-9.]{1,100}[.]deviceclass[.]resource[.]k8s[.]io/devices)$'))
                - message: a quota on Secrets, ConfigMaps, ServiceAccounts, RoleBindings,
                    ResourceQuotas, Deliveries or Events would block what Allotment
                    itself writes; leave that key out
                  rule: self.all(k, !k.matches('^((count/)?(secrets|configmaps|resourcequotas)|count/(serviceaccounts|events([.]events[.]k8s[.]io)?|rolebindings[.]rbac[.]authorization[.]k8s[.]io|deliveries[.]allotment[.]dev))$'))
                - message: 'objects and devices are counted in whole numbers, as in
                    pods: 20'
                  rule: self.all(k, k.matches('[.](cpu|memory|storage|ephemeral-storage|hugepages-[^/]*)$')
                    || type(self[k]) == int || !self[k].matches('[.m]'))
              roles:
                description: |-
                  The roles of the sources that this tenant and its descendants get.
                  Absent means every role and [] means none. A child can narrow its
                  parent's roles, never widen them.
                items:
                  maxLength: 63
                  pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
            type: object
            x-kubernetes-validations:
            - message: a folder has no namespace; leave out spec.namespace, or spec.folder
              rule: '!has(self.folder) || !self.folder || !has(self.__namespace__)
                || size(self.__namespace__) == 0'
            - message: a folder has no namespace to make Subtenants in; set spec.maxSubtenants
                on the Tenants below it
              rule: '!has(self.folder) || !self.folder || !has(self.maxSubtenants)
                || self.maxSubtenants == 0'
            - message: a folder has no namespace to delete or retain, and spec.deletionPolicy
                is not inherited; set it on the Tenants below, or set spec.protected
                here
              rule: '!has(self.folder) || !self.folder || !has(self.deletionPolicy)'
            - message: a folder has no namespace, so each ServiceAccount in spec.access
                must name its own
              rule: '!has(self.folder) || !self.folder || !has(self.access) || self.access.all(a,
                a.subjects.all(s, s.kind != ''ServiceAccount'' || (has(s.__namespace__)
                && size(s.__namespace__) > 0)))'
          status:
            default:
              observedGeneration: -1
            description: What Allotment last saw.
            properties:
              conditions:
                description: |-
                  Ready turns True once the namespace and all its copies are in place. When
                  it is False, the message names the objects and the remedy.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              deletionPolicy:
                description: |-
                  The policy in force. It is Delete while this Tenant owns its namespace or a self-made child. It is
                  Retain once the Tenant owns neither.
                enum:
                - Delete
                - Retain
                type: string
              namespace:
                description: The tenant's namespace. Once set it is kept, even if
                  the prefix changes.
                type: string
              observedGeneration:
                description: The generation that this status describes. It is -1 until
                  Allotment has seen the object, so that deployment tools wait.
                format: int64
                type: integer
              protected:
                description: Whether protection is in force, by this Tenant's choice
                  or an ancestor's.
                type: boolean
              quota:
                description: |-
                  What the tenant has of its budgets. It is absent where there are none. A change to it alone is
                  written at most every 10 seconds.
                properties:
                  free:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    description: What a new share below the tenant could get, for
                      the keys in the tenant's own spec.quota.
                    type: object
                  granted:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    description: |-
                      The limits. For a key in the tenant's own spec.quota it is their sum over the
                      subtree. For any other key it is the limit of the tenant's own namespace.
                    type: object
                  members:
                    description: The same amounts for each member, since a budget
                      applies in each cluster apart.
                    items:
                      description: MemberQuota is a subtree's quota in one member.
                      properties:
                        free:
                          additionalProperties:
                            anyOf:
                            - type: integer
                            - type: string
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                          description: What a new share below the tenant could get,
                            for the keys in the tenant's own spec.quota.
                          type: object
                        granted:
                          additionalProperties:
                            anyOf:
                            - type: integer
                            - type: string
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                          description: |-
                            The limits. For a key in the tenant's own spec.quota it is their sum over the
                            subtree. For any other key it is the limit of the tenant's own namespace.
                          type: object
                        name:
                          description: The MemberCluster's name.
                          type: string
                        used:
                          additionalProperties:
                            anyOf:
                            - type: integer
                            - type: string
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                          description: What the subtree uses, for the keys in the
                            tenant's own spec.quota.
                          type: object
                      required:
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  used:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    description: What the subtree uses, for the keys in the tenant's
                      own spec.quota.
                    type: object
                type: object
              remembered:
                description: |-
                  The fields of the spec whose loss would share more or delete something. One that is dropped stays
                  here until it is set again, or until the annotation allotment.dev/unset names it.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
            type: object
        type: object
        x-kubernetes-validations:
        - message: 'the name must be a DNS label: at most 63 lower-case letters, digits
            or ''-'', and no dots'
          rule: size(self.metadata.name) <= 63 && !self.metadata.name.contains('.')
        - message: '''--'' is reserved for the Tenants that Subtenants make, named
            <parent>--<name>'
          rule: '!self.metadata.name.contains(''--'') || (has(self.spec) && has(self.spec.parent)
            && self.metadata.name.startsWith(self.spec.parent + ''--'') && self.metadata.name.lastIndexOf(''--'')
            == size(self.spec.parent))'
        - message: a self-made Tenant cannot be protected, since it goes with its
            Subtenant; leave out spec.protected
          rule: '!self.metadata.name.contains(''--'') || !has(self.spec) || !has(self.spec.protected)
            || !self.spec.protected'
        - message: a Tenant cannot be its own parent
          rule: '!has(self.spec) || !has(self.spec.parent) || self.spec.parent !=
            self.metadata.name'
        - message: spec.namespace is immutable
          rule: 'has(self.spec) && has(self.spec.__namespace__) && size(self.spec.__namespace__)
            > 0 ? has(oldSelf.spec) && has(oldSelf.spec.__namespace__) && self.spec.__namespace__
            == oldSelf.spec.__namespace__ : !has(oldSelf.spec) || !has(oldSelf.spec.__namespace__)
            || size(oldSelf.spec.__namespace__) == 0'
        - message: spec.folder is immutable; make another Tenant, and move the children
            to it
          rule: (has(self.spec) && has(self.spec.folder) && self.spec.folder) == (has(oldSelf.spec)
            && has(oldSelf.spec.folder) && oldSelf.spec.folder)
        - message: a self-made Tenant cannot be a folder; leave out spec.folder
          rule: '!self.metadata.name.contains(''--'') || !has(self.spec) || !has(self.spec.folder)
            || !self.spec.folder'
    served: true
    storage: true
    subresources:
      status: {}
