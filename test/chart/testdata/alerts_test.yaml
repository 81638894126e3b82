rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
  - name: a healthy cluster with a failover, a rotation and a pause
    interval: 1m
    input_series:
      - {series: 'allotment_copies_wanted{pod="a", instance="a"}', values: 10x9 stale}
      - {series: 'allotment_copies_waiting{pod="a", instance="a"}', values: 0x9 stale}
      - {series: 'allotment_copies_current{pod="a", instance="a"}', values: 10x9 stale}
      - {series: 'allotment_copies_wanted{pod="b", instance="b"}', values: _x11 10x30}
      - {series: 'allotment_copies_waiting{pod="b", instance="b"}', values: _x11 0x30}
      - {series: 'allotment_copies_current{pod="b", instance="b"}', values: _x11 10x5 4 7 10x22}
      - {series: 'allotment_sources_held{pod="b", instance="b"}', values: 0x40}
      # A protected source is deleted and made again.
      - {series: 'allotment_copies_removal_held{pod="b", instance="b"}', values: 0x20 7 7 0x17}
      - {series: 'allotment_tenants{reason="Synced"}', values: 5x40}
      - {series: 'allotment_tenants{reason="Paused"}', values: 1x40}
      - {series: 'allotment_tenants{reason="CopyFailed"}', values: 0x40}
      - {series: 'allotment_member_ready{member="eu"}', values: 1x40}
      # The API server is away for a minute or two.
      - {series: 'allotment_unobserved_seconds{pod="b", instance="b", resource="secrets"}', values: 0x20 35 95 0x17}
      # Renewed every 20 minutes, for 30.
      - {series: 'allotment_vault_lease_expiry_timestamp_seconds{vaultsecret="db"}', values: 1800x20 3000x19}
      - {series: 'allotment_vault_lease_duration_seconds{vaultsecret="db"}', values: 1800x40}
      # Vault is away for three minutes.
      - {series: 'allotment_vault_failures_total{reason="Unreachable"}', values: 0x5 6 8 10x32}
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[40m])
        eval_time: 40m
        exp_samples: []

  - name: the leader goes and none follows
    interval: 1m
    input_series:
      - {series: 'allotment_copies_wanted{pod="a"}', values: 10x4 stale}
      - {series: 'allotment_copies_waiting{pod="a"}', values: 0x4 stale}
    alert_rule_test:
      - {alertname: AllotmentNoLeader, eval_time: 9m}
      - alertname: AllotmentNoLeader
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No replica of Allotment is delivering.
              description: Copies stay, but nothing is rotated, revoked or repaired. Check the pods and their logs, and that Prometheus scrapes them.

  - name: a standby that keeps restarting cannot see Secrets, and the leader cannot see a member's ConfigMaps
    interval: 1m
    input_series:
      - {series: 'allotment_unobserved_seconds{pod="a", instance="a", resource="secrets"}', values: 0x10}
      - {series: 'allotment_unobserved_seconds{pod="b", instance="b", resource="secrets"}', values: 0 40 10 40 10 0x5}
      - {series: 'allotment_unobserved_seconds{pod="a", instance="a", member="eu", resource="configmaps"}', values: 0 40+60x3 0x5}
    alert_rule_test:
      - {alertname: AllotmentUnobserved, eval_time: 2m}
      - alertname: AllotmentUnobserved
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, resource: secrets}
            exp_annotations:
              summary: Allotment cannot see a resource.
              description: A replica cannot list or watch secrets, so rotations and revocations may not arrive. Its log has the cause.
          - exp_labels: {severity: critical, member: eu, resource: configmaps}
            exp_annotations:
              summary: Allotment cannot see a resource.
              description: A replica cannot list or watch configmaps in member eu, so rotations and revocations may not arrive. Its log has the cause.
      - {alertname: AllotmentUnobserved, eval_time: 5m}

  - name: copies stay behind across a failover
    interval: 1m
    input_series:
      - {series: 'allotment_copies_wanted{pod="a", instance="a"}', values: 10x5 stale}
      - {series: 'allotment_copies_waiting{pod="a", instance="a"}', values: 0x5 stale}
      - {series: 'allotment_copies_current{pod="a", instance="a"}', values: 7x5 stale}
      - {series: 'allotment_copies_wanted{pod="b", instance="b"}', values: _x5 10x10}
      - {series: 'allotment_copies_waiting{pod="b", instance="b"}', values: _x5 0x10}
      - {series: 'allotment_copies_current{pod="b", instance="b"}', values: _x5 7x10}
    alert_rule_test:
      - {alertname: AllotmentCopiesStale, eval_time: 9m}
      - alertname: AllotmentCopiesStale
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Copies are missing or out of date.
              description: "Copies behind their source: 3. `kubectl get deliveries -A` names the sources."

  - name: sources are overdue and expiring across a failover, until they are rotated
    interval: 1m
    input_series:
      - {series: 'allotment_sources_overdue{pod="a"}', values: 0 2x2 stale}
      - {series: 'allotment_sources_overdue{pod="b"}', values: _x4 2x3 0x3}
      - {series: 'allotment_sources_expiring{pod="a"}', values: 0 0 1 1 stale}
      - {series: 'allotment_sources_expiring{pod="b"}', values: _x4 1x4 0x3}
    alert_rule_test:
      - {alertname: AllotmentSourceOverdue, eval_time: 5m}
      - alertname: AllotmentSourceOverdue
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A source is older than its max-age.
              description: "Sources overdue: 2. `allotment report` names them."
      - {alertname: AllotmentSourceOverdue, eval_time: 8m}
      - {alertname: AllotmentSourceExpiring, eval_time: 6m}
      - alertname: AllotmentSourceExpiring
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A certificate or another value ends soon, or has ended.
              description: "Sources expiring: 1. `allotment report` names them, and says when each ends."
      - {alertname: AllotmentSourceExpiring, eval_time: 9m}

  - name: a source, a tenant and a member are stuck
    interval: 1m
    input_series:
      - {series: 'allotment_sources_held{pod="a"}', values: 2x20}
      - {series: 'allotment_tenants{pod="a", reason="CopyConflict"}', values: 4x20}
      - {series: 'allotment_member_ready{pod="a", member="eu"}', values: 0x20}
    alert_rule_test:
      - {alertname: AllotmentSourceHeld, eval_time: 14m}
      - alertname: AllotmentSourceHeld
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Changes to a source do not reach its copies.
              description: "Sources held: 2. `kubectl get deliveries -A -o wide` says why."
      - {alertname: AllotmentTenantNotReady, eval_time: 14m}
      - alertname: AllotmentTenantNotReady
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, reason: CopyConflict}
            exp_annotations:
              summary: A Tenant is not ready.
              description: "Tenants with CopyConflict: 4. `kubectl get tenants -o wide` gives the remedy."
      - {alertname: AllotmentMemberNotReady, eval_time: 9m}
      - alertname: AllotmentMemberNotReady
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, member: eu}
            exp_annotations:
              summary: A member cluster gets no changes.
              description: "Member eu is not ready. `kubectl get memberclusters -o wide` says why."

  - name: a lease of 30 minutes is not renewed
    interval: 1m
    input_series:
      - {series: 'allotment_vault_lease_expiry_timestamp_seconds{pod="a", vaultsecret="db"}', values: 1800x40}
      - {series: 'allotment_vault_lease_duration_seconds{pod="a", vaultsecret="db"}', values: 1800x40}
    alert_rule_test:
      - {alertname: AllotmentVaultLeaseExpiring, eval_time: 22m}
      - alertname: AllotmentVaultLeaseExpiring
        eval_time: 23m
        exp_alerts:
          - exp_labels: {severity: critical, vaultsecret: db}
            exp_annotations:
              summary: A credential from Vault is about to expire.
              description: "The lease of VaultSecret db was neither renewed nor replaced. `kubectl get vaultsecrets -A -o wide` says why."

  - name: a token is about to end
    interval: 1m
    input_series:
      - {series: 'allotment_vault_token_expiring{pod="a", vaultsecret="app"}', values: 1x10}
    alert_rule_test:
      - {alertname: AllotmentVaultTokenExpiring, eval_time: 4m}
      - alertname: AllotmentVaultTokenExpiring
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, vaultsecret: app}
            exp_annotations:
              summary: A token for Vault is about to expire.
              description: "The token of VaultSecret app cannot be renewed. `kubectl get vaultsecrets -A -o wide` says when it ends."

  - name: the token of a VaultSecret without a lease has ended
    interval: 1m
    input_series:
      - {series: 'allotment_vault_failures_total{pod="a", reason="Forbidden"}', values: 0+2x30}
    alert_rule_test:
      - {alertname: AllotmentVaultFailing, eval_time: 15m}
      - alertname: AllotmentVaultFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, reason: Forbidden}
            exp_annotations:
              summary: Changes in Vault do not reach a Secret.
              description: "A VaultSecret keeps failing with Forbidden. `kubectl get vaultsecrets -A -o wide` says why."

  - name: the removal of protected copies is held
    interval: 1m
    input_series:
      - {series: 'allotment_copies_removal_held{pod="a"}', values: 7x10}
    alert_rule_test:
      - {alertname: AllotmentRemovalHeld, eval_time: 4m}
      - alertname: AllotmentRemovalHeld
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Copies of a protected source wait for someone to confirm their removal.
              description: "Copies held: 7. They get no new value. `kubectl get deliveries -A -o wide` names the source and both ways out."

  - name: a rotation halts, while its later waves wait
    interval: 1m
    input_series:
      - {series: 'allotment_copies_wanted{pod="a"}', values: 10x30}
      - {series: 'allotment_copies_current{pod="a"}', values: 2x30}
      - {series: 'allotment_copies_waiting{pod="a"}', values: 8x30}
      - {series: 'allotment_rotations_halted{pod="a"}', values: 0x19 1x10}
    alert_rule_test:
      - {alertname: AllotmentCopiesStale, eval_time: 30m}
      - {alertname: AllotmentRotationHalted, eval_time: 20m}
      - alertname: AllotmentRotationHalted
        eval_time: 21m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: A new value has failed in an early wave.
              description: "Rotations halted: 1. The later waves keep the old value. `kubectl get deliveries -A -o wide` names what has failed."

  - name: a request for quota waits
    interval: 1m
    input_series:
      - {series: 'allotment_budget_wait_seconds{pod="a", budget="payments", resource="requests.cpu"}', values: 0+60x70}
      - {series: 'allotment_budget_wait_seconds{pod="a", budget="payments", resource="pods"}', values: 0x70}
      - {series: 'allotment_tenants{pod="a", reason="QuotaShort"}', values: 1x70}
    alert_rule_test:
      - {alertname: AllotmentTenantNotReady, eval_time: 61m}
      - {alertname: AllotmentQuotaShort, eval_time: 60m}
      - alertname: AllotmentQuotaShort
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: warning, budget: payments, resource: requests.cpu}
            exp_annotations:
              summary: A request for quota has waited for over an hour.
              description: "The budget of Tenant payments is short of requests.cpu. `allotment tree payments --quota` says who waits."
