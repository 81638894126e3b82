---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: subtenants.allotment.dev
spec:
  group: allotment.dev
  names:
    categories:
    - allotment
    kind: Subtenant
    listKind: SubtenantList
    plural: subtenants
    singular: subtenant
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.namespace
      name: Tenant-Namespace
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
    - jsonPath: .status.expiresAt
      name: Expires
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          Subtenant lets a team make a tenant below its own, with no cluster rights.
          Subtenant "api" in the namespace of Tenant "payments" makes the Tenant
          "payments--api", and deleting the Subtenant deletes that Tenant.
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
            description: What the new tenant gets.
            properties:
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
                  A share of the team's own spec.quota, for the new tenant and all below it.
                  For a key that is absent, its namespace gets the nearest defaultQuota.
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
                  The roles of the sources that the new tenant gets, out of those that its
                  parent admits. Absent means all of them and [] means none.
                items:
                  maxLength: 63
                  pattern: ^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              ttl:
                description: |-
                  How long the new tenant lasts after its creation or its last renewal, such as 8h. It is never longer
                  than the nearest spec.maxSubtenantTTL. Absent means that maximum, or no limit.
                maxLength: 24
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: write a duration of at least 1s in hours, minutes and seconds,
                    such as 90m or 72h (three days); for no limit, leave the field
                    out
                  rule: type(self) == string && self.matches('^([0-9]{1,5}([.][0-9]+)?[hms])+$')
                    && duration(self) >= duration('1s')
            type: object
          status:
            default:
              observedGeneration: -1
            description: What Allotment last saw.
            properties:
              conditions:
                description: Ready follows the Tenant's, or says why there is no Tenant.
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
              expiresAt:
                description: |-
                  When the tenant ends unless it is renewed, or when it ended. It is absent while the tenant is paused, and
                  if neither it nor a self-made tenant above it has a TTL.
                format: date-time
                type: string
              expiresWith:
                description: The Subtenant, as namespace/name, of a tenant above this
                  one that ends first, and takes this one along.
                type: string
              namespace:
                description: The new tenant's namespace.
                type: string
              observedGeneration:
                description: The generation that this status describes. It is -1 until
                  Allotment has seen the object, so that deployment tools wait.
                format: int64
                type: integer
              renewal:
                description: The last renewal that the controller has seen.
                properties:
                  at:
                    description: The moment from which the TTL counts. A value in
                      the future counts from when it was first seen.
                    format: date-time
                    type: string
                  value:
                    description: The value of the annotation allotment.dev/renewed-at.
                    type: string
                required:
                - at
                - value
                type: object
            type: object
        type: object
        x-kubernetes-validations:
        - message: the name must not contain '--' or a dot
          rule: '!self.metadata.name.contains(''--'') && !self.metadata.name.contains(''.'')'
    served: true
    storage: true
    subresources:
      status: {}
