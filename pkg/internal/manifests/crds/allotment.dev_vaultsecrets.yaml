---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: vaultsecrets.allotment.dev
spec:
  group: allotment.dev
  names:
    categories:
    - allotment
    kind: VaultSecret
    listKind: VaultSecretList
    plural: vaultsecrets
    singular: vaultsecret
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.path
      name: Path
      type: string
    - jsonPath: .status.engine
      name: Engine
      type: string
    - jsonPath: .status.version
      name: Version
      type: integer
    - jsonPath: .status.leaseExpiresAt
      name: Expires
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
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          VaultSecret reads a path in Vault or OpenBao into a Secret of the same name.
          It is honoured in the garden only, where that Secret can be a source like any other.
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
            description: What to read, from where, and as whom.
            properties:
              address:
                description: |-
                  Vault's URL, such as https://vault.example:8200. Plain http is accepted for loopback only. That
                  holds for redirects too.
                maxLength: 2048
                minLength: 1
                type: string
              allowInsecureHTTP:
                description: Permits plain http to a host other than loopback. Tokens
                  and values then travel in the clear.
                type: boolean
              auth:
                description: How to log in. It names exactly one method.
                properties:
                  appRole:
                    description: Vault's AppRole method.
                    properties:
                      mount:
                        default: approle
                        description: Where the method is mounted.
                        maxLength: 1024
                        type: string
                      roleID:
                        description: The role ID.
                        maxLength: 1024
                        minLength: 1
                        type: string
                      secretIDSecretRef:
                        description: A Secret in the garden with the secret ID. The
                          key defaults to "secret-id".
                        properties:
                          key:
                            description: The key in the Secret. The field that holds
                              this reference names the default.
                            maxLength: 253
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                    required:
                    - roleID
                    - secretIDSecretRef
                    type: object
                  kubernetes:
                    description: Vault's Kubernetes method.
                    properties:
                      audience:
                        default: vault
                        description: |-
                          The token's audience, which must be the role's. With the default the
                          token is of no use against the Kubernetes API.
                        maxLength: 1024
                        type: string
                      mount:
                        default: kubernetes
                        description: Where the method is mounted.
                        maxLength: 1024
                        type: string
                      role:
                        description: The role in Vault.
                        maxLength: 1024
                        minLength: 1
                        type: string
                      serviceAccountName:
                        description: A ServiceAccount in the garden, other than the
                          controller's own.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                        type: string
                    required:
                    - role
                    - serviceAccountName
                    type: object
                  tokenSecretRef:
                    description: A Secret in the garden with a Vault token. The key
                      defaults to "token".
                    properties:
                      key:
                        description: The key in the Secret. The field that holds this
                          reference names the default.
                        maxLength: 253
                        type: string
                      name:
                        description: The Secret's name.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                        type: string
                    required:
                    - name
                    type: object
                type: object
                x-kubernetes-validations:
                - message: exactly one of the fields in [tokenSecretRef appRole kubernetes]
                    must be set
                  rule: (has(self.tokenSecretRef)?1:0)+(has(self.appRole)?1:0)+(has(self.kubernetes)?1:0)
                    == 1
              caSecretRef:
                description: |-
                  A Secret in the garden with PEM certificates to trust in place of the system's. The key defaults to
                  "ca.crt".
                properties:
                  key:
                    description: The key in the Secret. The field that holds this
                      reference names the default.
                    maxLength: 253
                    type: string
                  name:
                    description: The Secret's name.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                required:
                - name
                type: object
              path:
                description: The path as typed for `vault kv get`, or a dynamic one
                  such as database/creds/app.
                maxLength: 1024
                minLength: 1
                type: string
              refreshInterval:
                default: 1m
                description: How often to read the path again. For a lease, how often
                  to check that Vault still has it.
                type: string
                x-kubernetes-validations:
                - message: must be a duration of at least 1s, such as 90s or 1h
                  rule: duration(self) >= duration('1s')
              revokeDelay:
                description: |-
                  How long a replaced lease stays valid after its successor has reached every copy. Absent means the
                  time that a kubelet may take to refresh a volume: 2m, or --reload-delay if that is more. With
                  revokeWhenUnused, absent means 0s. A value over 2m can be lowered, but not removed.
                type: string
                x-kubernetes-validations:
                - message: must be a duration, such as 2m
                  rule: duration(self) >= duration('0s')
              revokeWhenUnused:
                description: |-
                  Keeps a replaced lease valid until no pod may still use it, as far as its TTL allows. revokeDelay
                  then counts from there. The controller needs --restart-workloads (the chart's restarts.enabled) for
                  that. Without it the lease runs out, and the status says why. To turn it off, set it to false.
                type: boolean
              template:
                description: |-
                  The Secret's type, labels and annotations, and the form of its values. Keys that others add to the
                  Secret's metadata stay.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: The Secret's annotations, such as its audience.
                    type: object
                  decodeBase64:
                    description: The keys whose values Vault holds in base64, such
                      as a keystore. The Secret gets the decoded bytes.
                    items:
                      maxLength: 253
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: set
                  dockerConfig:
                    description: |-
                      Makes an image pull secret of a user name and a password. The key .dockerconfigjson takes the place
                      of those two. The Secret's type then defaults to kubernetes.io/dockerconfigjson.
                    properties:
                      passwordKey:
                        default: password
                        description: The key of the password.
                        maxLength: 253
                        type: string
                      registry:
                        description: The registry, such as registry.example.com.
                        maxLength: 2048
                        minLength: 1
                        type: string
                      usernameKey:
                        default: username
                        description: The key of the user name.
                        maxLength: 253
                        type: string
                    required:
                    - registry
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    description: The Secret's labels. The role label makes it a source.
                    type: object
                  type:
                    description: The Secret's type. Absent means Opaque, but a Secret
                      of another type becomes Opaque only if this says so.
                    type: string
                type: object
              timeout:
                default: 10s
                description: How long to wait for each login, read, renewal or revocation.
                type: string
                x-kubernetes-validations:
                - message: must be a duration from 1s to 2m
                  rule: duration(self) >= duration('1s') && duration(self) <= duration('2m')
              vaultNamespace:
                description: The Vault namespace in which to log in and read. Once
                  set, it can be changed but not removed; "/" is the root.
                maxLength: 1024
                type: string
            required:
            - address
            - auth
            - path
            type: object
            x-kubernetes-validations:
            - message: vaultNamespace cannot be removed, since the path would name
                another secret; for the root namespace, set it to /
              rule: has(self.vaultNamespace) || !has(oldSelf.vaultNamespace) || size(oldSelf.vaultNamespace)
                == 0 || oldSelf.vaultNamespace == '/'
            - message: revokeDelay cannot be removed, since a lease could be revoked
                while it is in use; set it to 2m or less
              rule: has(self.revokeDelay) || !has(oldSelf.revokeDelay) || duration(oldSelf.revokeDelay)
                <= duration('2m')
            - message: revokeWhenUnused cannot be removed, since a lease could be
                revoked while it is in use; set it to false
              rule: has(self.revokeWhenUnused) || !has(oldSelf.revokeWhenUnused) ||
                !oldSelf.revokeWhenUnused
          status:
            default:
              observedGeneration: -1
            description: What Allotment last read.
            properties:
              conditions:
                description: |-
                  Ready is True when the Secret holds what Vault last gave. The reason is then Synced, or
                  TokenExpiring if the token in tokenSecretRef is near its end and cannot be renewed.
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
              engine:
                description: 'The engine that answered: "kv-v1", "kv-v2", or another''s
                  type, such as "database".'
                type: string
              leaseExpiresAt:
                description: |-
                  When the credential ends unless it is renewed. That is the end of its lease or of its token,
                  whichever is first.
                format: date-time
                type: string
              observedGeneration:
                description: The generation that this status describes. It is -1 until
                  Allotment has seen the object, so that deployment tools wait.
                format: int64
                type: integer
              observedRefresh:
                description: The last value of the allotment.dev/refresh annotation
                  that was carried out.
                type: string
              version:
                description: The version of the secret that was read, for KV version
                  2.
                format: int64
                type: integer
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: the name must have at most 240 characters and not end in .vault-lease
          rule: size(self.metadata.name) <= 240 && !self.metadata.name.endsWith('.vault-lease')
    served: true
    storage: true
    subresources:
      status: {}
