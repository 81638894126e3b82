# A Prometheus rule file. Only the leader has most of the gauges, so each rule
# drops the pod's labels: the alert is then the same one after a failover.
groups:
  - name: allotment
    rules:
      - alert: AllotmentNoLeader
        # A leader is the one replica that reports this gauge, with or without leader election.
        expr: absent(allotment_copies_wanted)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of Allotment is delivering.
          description: Copies stay, but nothing is rotated, revoked or repaired. Check the pods and their logs, and that Prometheus scrapes them.
      - alert: AllotmentUnobserved
        # A standby counts too, since it may lead at any moment. The gauge starts again when a pod does,
        # so the rule waits with "for" rather than for a large value.
        expr: max without (instance, pod) (allotment_unobserved_seconds) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Allotment cannot see a resource.
          description: "A replica cannot list or watch {{ $labels.resource }}{{ with $labels.member }} in member {{ . }}{{ end }}, so rotations and revocations may not arrive. Its log has the cause."
      - alert: AllotmentCopiesStale
        # A copy that waits for its wave is as somebody wants it.
        expr: max without (instance, pod) (allotment_copies_wanted - allotment_copies_current - allotment_copies_waiting) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Copies are missing or out of date.
          description: "Copies behind their source: {{ $value }}. `kubectl get deliveries -A` names the sources."
      - alert: AllotmentRotationHalted
        expr: max without (instance, pod) (allotment_rotations_halted) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A new value has failed in an early wave.
          description: "Rotations halted: {{ $value }}. The later waves keep the old value. `kubectl get deliveries -A -o wide` names what has failed."
      - alert: AllotmentSourceHeld
        expr: max without (instance, pod) (allotment_sources_held) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Changes to a source do not reach its copies.
          description: "Sources held: {{ $value }}. `kubectl get deliveries -A -o wide` says why."
      - alert: AllotmentSourceOverdue
        expr: max without (instance, pod) (allotment_sources_overdue) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A source is older than its max-age.
          description: "Sources overdue: {{ $value }}. `allotment report` names them."
      - alert: AllotmentSourceExpiring
        expr: max without (instance, pod) (allotment_sources_expiring) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A certificate or another value ends soon, or has ended.
          description: "Sources expiring: {{ $value }}. `allotment report` names them, and says when each ends."
      - alert: AllotmentRemovalHeld
        expr: max without (instance, pod) (allotment_copies_removal_held) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Copies of a protected source wait for someone to confirm their removal.
          description: "Copies held: {{ $value }}. They get no new value. `kubectl get deliveries -A -o wide` names the source and both ways out."
      - alert: AllotmentTenantNotReady
        # A paused Tenant is as somebody wants it, and a request that waits for quota has its own alert.
        expr: max without (instance, pod) (allotment_tenants{reason!~"Synced|Paused|QuotaShort"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A Tenant is not ready.
          description: "Tenants with {{ $labels.reason }}: {{ $value }}. `kubectl get tenants -o wide` gives the remedy."
      - alert: AllotmentQuotaShort
        expr: max without (instance, pod) (allotment_budget_wait_seconds) > 3600
        labels: {severity: warning}
        annotations:
          summary: A request for quota has waited for over an hour.
          description: "The budget of Tenant {{ $labels.budget }} is short of {{ $labels.resource }}{{ with $labels.member }} in member {{ . }}{{ end }}. `allotment tree {{ $labels.budget }} --quota` says who waits."
      - alert: AllotmentMemberNotReady
        expr: max without (instance, pod) (allotment_member_ready) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A member cluster gets no changes.
          description: "Member {{ $labels.member }} is not ready. `kubectl get memberclusters -o wide` says why."
      - alert: AllotmentVaultLeaseExpiring
        # A healthy lease has a third of its time left. timestamp() keeps the age of the scrape out of it.
        expr: |-
          min without (instance, pod) (
            allotment_vault_lease_expiry_timestamp_seconds - timestamp(allotment_vault_lease_expiry_timestamp_seconds)
              < allotment_vault_lease_duration_seconds / 4
          )
        labels: {severity: critical}
        annotations:
          summary: A credential from Vault is about to expire.
          description: "The lease of VaultSecret {{ $labels.vaultsecret }} was neither renewed nor replaced. `kubectl get vaultsecrets -A -o wide` says why."
      - alert: AllotmentVaultTokenExpiring
        expr: max without (instance, pod) (allotment_vault_token_expiring) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A token for Vault is about to expire.
          description: "The token of VaultSecret {{ $labels.vaultsecret }} cannot be renewed. `kubectl get vaultsecrets -A -o wide` says when it ends."
      - alert: AllotmentVaultFailing
        # A VaultSecret without a lease has no end to warn of. The window spans the longest pause between two tries.
        expr: sum without (instance, pod) (increase(allotment_vault_failures_total[10m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Changes in Vault do not reach a Secret.
          description: "A VaultSecret keeps failing with {{ $labels.reason }}. `kubectl get vaultsecrets -A -o wide` says why."
