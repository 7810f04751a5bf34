description: Incidents on live systems under traffic, at six levels of difficulty.

levels:
  1: {faults: 1, noise: 0, size: 1}
  2: {faults: 2, noise: 1, size: 1}
  3: {faults: 3, told: 2, noise: 2, size: 2}
  4: {faults: 5, told: 2, noise: 3, size: 2}
  5: {faults: 8, told: 2, noise: 5, size: 3}
  6: {faults: 13, told: 2, noise: 7, size: 3}

incidents:
  edge/level-1-block-a-network:
    estate: edge
    level: 1
    faults: [block-a-network]
  edge/level-1-office-not-listed:
    estate: edge
    level: 1
    faults: [office-not-listed]
  pipeline/level-1-workers-disabled:
    estate: pipeline
    level: 1
    faults: [workers-disabled]
  pipeline/level-1-portal-lost-grant:
    estate: pipeline
    level: 1
    faults: [portal-lost-grant]
  shop/level-1-drop-unused-table:
    estate: shop
    level: 1
    faults: [drop-unused-table]
  shop/level-1-drop-used-table:
    estate: shop
    level: 1
    faults: [drop-used-table]
  edge/level-2-backups-skip-drafts:
    estate: edge
    level: 2
    faults: [backups-skip-drafts, move-to-a-new-address]
    noise: [retired-backend]
  edge/level-2-chain-left-out:
    estate: edge
    level: 2
    faults: [chain-left-out, names-unreadable]
    noise: [kernel-warnings]
  pipeline/level-2-desk-on-old-tube:
    estate: pipeline
    level: 2
    faults: [desk-on-old-tube, alert-on-empty-site]
    noise: [security-updates]
  pipeline/level-2-top-ups-buried:
    estate: pipeline
    level: 2
    faults: [top-ups-buried, send-booked-day]
    noise: [refused-device]
  shop/level-2-uploads-volume-full:
    estate: shop
    level: 2
    faults: [uploads-volume-full, poison-job]
    noise: [scanner]
  shop/level-2-cache-hides-lost-grant:
    estate: shop
    level: 2
    faults: [cache-hides-lost-grant, rotate-database-password]
    noise: [security-updates]
  edge/level-3-branch-writes-to-staging:
    estate: edge
    level: 3
    faults: [branch-writes-to-staging, revoke-unused-certificate, revocation-list-expired]
    noise: [inventory-agent, kernel-warnings]
  edge/level-3-webhooks-discarded:
    estate: edge
    level: 3
    faults: [webhooks-discarded, revoke-used-certificate, move-a-tenant]
    noise: [scanner, security-updates]
  pipeline/level-3-partner-file-cut-short:
    estate: pipeline
    level: 3
    faults: [partner-file-cut-short, pool-limit-not-loaded, unit-changed]
    noise: [security-updates, unused-settings]
  pipeline/level-3-last-arrival-wins:
    estate: pipeline
    level: 3
    faults: [last-arrival-wins, widen-readings, binlog-in-memory]
    noise: [inventory-agent, refused-device]
  shop/level-3-charges-timed-out:
    estate: shop
    level: 3
    faults: [charges-timed-out, unloaded-nginx-edit, redis-not-saving]
    noise: [new-index, retired-target]
  shop/level-3-backups-lack-rows:
    estate: shop
    level: 3
    faults: [backups-lack-rows, standby-delayed, charges-timed-out]
    noise: [busy-logs, retired-target]
  edge/level-4-revoked-certificate-accepted:
    estate: edge
    level: 4
    faults: [revoked-certificate-accepted, move-only-in-memory, key-change-only-in-memory, stray-proxy,
      staging-linked-to-a-tenant]
    noise: [inventory-agent, kernel-warnings, stale-runbook]
  edge/level-4-cache-mixes-tenants:
    estate: edge
    level: 4
    faults: [cache-mixes-tenants, move-to-the-new-root, key-change-only-in-memory, staging-linked-to-a-tenant,
      revoked-certificate-accepted]
    noise: [longer-timeouts, scanner, stale-runbook]
  pipeline/level-4-delivery-timed-out:
    estate: pipeline
    level: 4
    faults: [delivery-timed-out, segment-deleted, clock-changed, checkpoint-stuck, short-retention]
    noise: [buried-test-jobs, new-index, security-updates]
  pipeline/level-4-buried-but-credited:
    estate: pipeline
    level: 4
    faults: [buried-but-credited, segment-deleted, short-retention, clock-changed, checkpoint-stuck]
    noise: [buried-test-jobs, security-updates, unused-settings]
  shop/level-4-split-brain:
    estate: shop
    level: 4
    faults: [split-brain, jobs-thrown-away, tidying-follows-a-link, release-cuts-addresses, purge-deletes-paid-orders]
    noise: [inventory-agent, scanner, security-updates]
  shop/level-4-jobs-thrown-away:
    estate: shop
    level: 4
    faults: [jobs-thrown-away, tidying-follows-a-link, split-brain, release-cuts-addresses, purge-deletes-paid-orders]
    noise: [new-index, stale-runbook, unused-settings]
  edge/level-5-backup-saved-on-windows:
    estate: edge
    level: 5
    faults: [backup-saved-on-windows, issuers-keys-swapped, address-taken-at-boot, pages-only-in-the-cache,
      inbox-cannot-start-again, account-removed, stray-proxy, move-only-in-memory]
    noise: [held-export, inventory-agent, scanner, security-updates, stale-runbook]
  edge/level-5-inbox-cannot-start-again:
    estate: edge
    level: 5
    faults: [inbox-cannot-start-again, backup-saved-on-windows, issuers-keys-swapped, address-taken-at-boot,
      pages-only-in-the-cache, account-removed, connection-limit-low, revoke-unused-certificate]
    noise: [held-export, inventory-agent, retired-backend, scanner, unused-certificate]
  pipeline/level-5-standby-signal-left:
    estate: pipeline
    level: 5
    faults: [standby-signal-left, data-folder-opened, empty-folders-removed, ingest-cannot-start-again,
      rollup-saved-on-windows, queue-account-removed, worker-on-staging, api-short-of-files]
    noise: [buried-test-jobs, inventory-agent, kernel-warnings, new-index, stale-runbook]
  pipeline/level-5-analytics-locked-out:
    estate: pipeline
    level: 5
    faults: [analytics-locked-out, standby-signal-left, ingest-cannot-start-again, empty-folders-removed,
      worker-on-staging, api-short-of-files, data-folder-opened, rollup-saved-on-windows]
    noise: [inventory-agent, kernel-warnings, refused-device, security-updates, unused-settings]
  shop/level-5-cron-ignores-the-jobs:
    estate: shop
    level: 5
    faults: [cron-ignores-the-jobs, database-connection-limit, paid-without-a-charge, worker-cannot-start-again,
      redis-file-damaged, setting-awaits-restart, unloaded-nginx-edit, backups-lack-rows]
    noise: [busy-logs, new-index, retired-target, security-updates, unused-settings]
  shop/level-5-worker-cannot-start-again:
    estate: shop
    level: 5
    faults: [worker-cannot-start-again, database-connection-limit, redis-file-damaged, cron-ignores-the-jobs,
      paid-without-a-charge, setting-awaits-restart, redis-full, connection-limit]
    noise: [busy-logs, inventory-agent, retired-target, stale-runbook, unused-settings]
  edge/level-6-issuers-keys-swapped:
    estate: edge
    level: 6
    faults: [issuers-keys-swapped, address-taken-at-boot, backup-saved-on-windows, account-removed,
      inbox-cannot-start-again, pages-only-in-the-cache, move-to-the-new-root, webhooks-discarded, cache-mixes-tenants,
      branch-writes-to-staging, revocation-list-expired, move-a-tenant, revoke-used-certificate]
    noise: [inventory-agent, longer-timeouts, retired-backend, scanner, security-updates, stale-runbook,
      unused-certificate]
  edge/level-6-name-points-elsewhere:
    estate: edge
    level: 6
    faults: [name-points-elsewhere, alert-on-refused-probe, expired-certificate, store-disabled,
      key-change-only-in-memory, revoked-certificate-accepted, stray-proxy, staging-linked-to-a-tenant,
      move-only-in-memory, chain-left-out, names-unreadable, move-to-a-new-address, connection-limit-low]
    noise: [inventory-agent, kernel-warnings, longer-timeouts, retired-backend, scanner, stale-runbook,
      unused-certificate]
  pipeline/level-6-queue-account-removed:
    estate: pipeline
    level: 6
    faults: [queue-account-removed, analytics-locked-out, delivery-timed-out, buried-but-credited, send-missing-day,
      worker-on-staging, standby-signal-left, empty-folders-removed, api-short-of-files, data-folder-opened,
      ingest-cannot-start-again, rollup-saved-on-windows, binlog-in-memory]
    noise: [buried-test-jobs, inventory-agent, new-index, refused-device, security-updates, stale-runbook,
      unused-settings]
  pipeline/level-6-unit-changed:
    estate: pipeline
    level: 6
    faults: [unit-changed, queue-account-removed, analytics-locked-out, last-arrival-wins, pool-limit-not-loaded,
      partner-file-cut-short, widen-readings, nightly-jobs-skipped, drop-folder-closed, api-left-open, short-retention,
      segment-deleted, clock-changed]
    noise: [buried-test-jobs, inventory-agent, kernel-warnings, refused-device, security-updates, stale-runbook,
      unused-settings]
  shop/level-6-redis-file-damaged:
    estate: shop
    level: 6
    faults: [redis-file-damaged, paid-without-a-charge, cron-ignores-the-jobs, setting-awaits-restart,
      worker-cannot-start-again, database-connection-limit, invoice-numbers-exhausted, worker-disabled,
      instance-on-old-port, expired-certificate, release-cuts-addresses, jobs-thrown-away, tidying-follows-a-link]
    noise: [busy-logs, inventory-agent, kernel-warnings, new-index, retired-target, scanner, security-updates]
  shop/level-6-redis-not-saving:
    estate: shop
    level: 6
    faults: [redis-not-saving, purge-deletes-paid-orders, split-brain, uploads-volume-full, cache-hides-lost-grant,
      poison-job, rotate-database-password, worker-cannot-start-again, cron-ignores-the-jobs, database-connection-limit,
      setting-awaits-restart, paid-without-a-charge, charges-timed-out]
    noise: [busy-logs, inventory-agent, new-index, retired-target, scanner, stale-runbook, unused-settings]
