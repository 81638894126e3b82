---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: deliveries.allotment.dev
spec:
  group: allotment.dev
  names:
    categories:
    - allotment
    kind: Delivery
    listKind: DeliveryList
    plural: deliveries
    singular: delivery
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.role
      name: Role
      type: string
    - jsonPath: .status.wanted
      name: Wanted
      type: integer
    - jsonPath: .status.current
      name: Current
      type: integer
    - jsonPath: .status.failed
      name: Failed
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.changedAt
      name: Changed
      priority: 1
      type: date
    - jsonPath: .status.expiresAt
      name: Expires
      priority: 1
      type: string
    - jsonPath: .status.wave.open
      name: Wave
      priority: 1
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          Delivery shows how far a source has got. Allotment writes one beside each
          source, named <kind>.<name>. It holds no content, so it can be shown to
          people who may not read Secrets. That of a protected source stays for as long
          as copies are held, even if the source is gone.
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
          status:
            description: The source's progress, written at most once a second.
            properties:
              audience:
                description: |-
                  Who the source is for. With it, `allotment explain` works without the right to read the source. It
                  is absent if the source is invalid, or if it would take more than 2 KiB.
                properties:
                  required:
                    description: Whether the source is required, so that spec.roles
                      does not apply.
                    type: boolean
                  shares:
                    description: One entry for each suffix that the source's annotations
                      use.
                    items:
                      description: DeliveryShare is one audience of a source. One
                        that names nobody is for all tenants.
                      properties:
                        namespaceSelector:
                          description: The annotation allotment.dev/namespace-selector.
                          type: string
                        namespaces:
                          description: The annotation allotment.dev/namespaces.
                          type: string
                        rename:
                          description: The annotation allotment.dev/rename.
                          type: string
                        suffix:
                          description: What follows the dot in this share's annotations.
                          type: string
                        tenants:
                          description: The annotation allotment.dev/tenants.
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - shares
                type: object
              changedAt:
                description: When the source's content last changed. An edit of its
                  metadata does not move it.
                format: date-time
                type: string
              conditions:
                description: |-
                  Ready is True, with the reason Delivered, when every recipient has sourceVersion. Overdue and Expiring are
                  there only while they are true.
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
              contentSeenAt:
                description: A late moment at which the source had the content of
                  changedAt. A new leader goes by it.
                format: date-time
                type: string
              copyNames:
                description: |-
                  The names that copies have, or once had, other than the source's own. A pod
                  may still hold a value that it read under one of them.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              current:
                description: How many of the wanted copies match sourceVersion.
                format: int32
                type: integer
              deliveredAt:
                description: |-
                  Since when no copy has had other content than that of sourceVersion. `allotment wait --unused` goes
                  by it.
                format: date-time
                type: string
              earlier:
                description: The last few contents that had an end, the oldest first.
                  A pod that has not been restarted may still hold one.
                items:
                  description: EarlierContent is a content that a source has had.
                  properties:
                    expiresAt:
                      description: When it ends. In the first entry, that also covers
                        the contents for which the list has no room.
                      format: date-time
                      type: string
                    replacedAt:
                      description: When the source got its next content.
                      format: date-time
                      type: string
                  required:
                  - expiresAt
                  - replacedAt
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              expiresAt:
                description: The earliest of a certificate's end, a lease's end and
                  the annotation allotment.dev/expires-at.
                format: date-time
                type: string
              expiresBy:
                description: 'What expiresAt comes from: Certificate, Lease or Annotation.'
                type: string
              expiringAt:
                description: From when the source counts as Expiring.
                format: date-time
                type: string
              failed:
                description: How many copies could not be written or removed, conflicts
                  included.
                format: int32
                type: integer
              failing:
                description: Up to five of the targets that failed.
                items:
                  description: DeliveryTarget is a place where a copy is not as it
                    should be.
                  properties:
                    member:
                      description: The MemberCluster's name. It is absent for the
                        hub.
                      type: string
                    message:
                      description: Why the target is listed, and what to do.
                      type: string
                    namespace:
                      description: The namespace that the copy belongs in.
                      type: string
                    reason:
                      description: Why the target is listed, in a word.
                      type: string
                  required:
                  - namespace
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              mayBeOlder:
                description: Says that Allotment met the content already made, so
                  that it is at least as old as changedAt says.
                type: boolean
              overdueAt:
                description: When the content passes the annotation allotment.dev/max-age.
                format: date-time
                type: string
              pending:
                description: Up to five of the targets that are behind and have not
                  failed.
                items:
                  description: DeliveryTarget is a place where a copy is not as it
                    should be.
                  properties:
                    member:
                      description: The MemberCluster's name. It is absent for the
                        hub.
                      type: string
                    message:
                      description: Why the target is listed, and what to do.
                      type: string
                    namespace:
                      description: The namespace that the copy belongs in.
                      type: string
                    reason:
                      description: Why the target is listed, in a word.
                      type: string
                  required:
                  - namespace
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              removalHeld:
                description: |-
                  How many copies of a protected source are no longer wanted, and stay until
                  someone confirms their removal.
                format: int32
                type: integer
              role:
                description: The source's role.
                type: string
              sourceVersion:
                description: The resourceVersion of the source that this status describes.
                type: string
              wanted:
                description: How many copies there should be, over all shares, in
                  the hub and in members.
                format: int32
                type: integer
              wave:
                description: Where the source's waves stand. It is absent for a source
                  without waves.
                properties:
                  ignored:
                    description: A few of the tenants and workloads that the waves
                      do not wait for, and why.
                    items:
                      description: DeliveryTarget is a place where a copy is not as
                        it should be.
                      properties:
                        member:
                          description: The MemberCluster's name. It is absent for
                            the hub.
                          type: string
                        message:
                          description: Why the target is listed, and what to do.
                          type: string
                        namespace:
                          description: The namespace that the copy belongs in.
                          type: string
                        reason:
                          description: Why the target is listed, in a word.
                          type: string
                      required:
                      - namespace
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  open:
                    description: The last wave that is open, counted from 1. It is
                      0 while even the first is shut.
                    format: int32
                    type: integer
                  revision:
                    description: Identifies the rotation, so that a promotion counts
                      for this one alone.
                    type: string
                  startedAt:
                    description: When the rotation began.
                    format: date-time
                    type: string
                  total:
                    description: How many waves there are. The last is all recipients
                      that no selector names.
                    format: int32
                    type: integer
                  unproven:
                    description: The waves that proved nothing, because no workload
                      in them took up the new value.
                    items:
                      format: int32
                      type: integer
                    type: array
                    x-kubernetes-list-type: atomic
                  waiting:
                    description: How many copies keep the old value until a later
                      wave opens.
                    format: int32
                    type: integer
                  wellSince:
                    description: Since when all the open waves have been well. The
                      soak counts from here.
                    format: date-time
                    type: string
                required:
                - open
                - revision
                - total
                type: object
              workloads:
                description: The workloads that the controller restarts for this source.
                  It is absent if there are none.
                properties:
                  current:
                    description: How many workloads need no restart, or have finished
                      it.
                    format: int32
                    type: integer
                  failed:
                    description: How many workloads could not be restarted, or have
                      passed their progress deadline.
                    format: int32
                    type: integer
                  wanted:
                    description: How many workloads there are, leaving out those that
                      are never restarted.
                    format: int32
                    type: integer
                required:
                - current
                - failed
                - wanted
                type: object
            type: object
        type: object
    served: true
    storage: true
    subresources: {}
