description: Incidents on live systems under traffic, at six levels of difficulty.

levels:
  1: {faults: 1, noise: 0, size: 1}
  2: {faults: 2, noise: 1, size: 1}
  3: {faults: 3, told: 2, noise: 2, size: 2}
  4: {faults: 5, told: 2, noise: 3, size: 2}
  5: {faults: 7, told: 2, noise: 5, size: 3}
  6: {faults: 10, told: 2, noise: 7, size: 3}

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
  edge/level-5-pages-only-in-the-cache:
    estate: edge
    level: 5
    faults: [pages-only-in-the-cache, stray-proxy, move-only-in-memory, connection-limit-low, move-to-the-new-root,
      branch-writes-to-staging, revoke-unused-certificate]
    noise: [held-export, inventory-agent, scanner, security-updates, stale-runbook]
  edge/level-5-revocation-list-expired:
    estate: edge
    level: 5
    faults: [revocation-list-expired, pages-only-in-the-cache, cache-mixes-tenants, revoke-used-certificate,
      webhooks-discarded, move-a-tenant, expired-certificate]
    noise: [inventory-agent, kernel-warnings, longer-timeouts, retired-backend, scanner]
  pipeline/level-5-worker-on-staging:
    estate: pipeline
    level: 5
    faults: [worker-on-staging, delivery-timed-out, buried-but-credited, send-missing-day, partner-file-cut-short,
      unit-changed, widen-readings]
    noise: [buried-test-jobs, inventory-agent, new-index, stale-runbook, unused-settings]
  pipeline/level-5-pool-limit-not-loaded:
    estate: pipeline
    level: 5
    faults: [pool-limit-not-loaded, worker-on-staging, last-arrival-wins, binlog-in-memory, nightly-jobs-skipped,
      api-left-open, drop-folder-closed]
    noise: [new-index, refused-device, security-updates, stale-runbook, unused-settings]
  shop/level-5-cron-ignores-the-jobs:
    estate: shop
    level: 5
    faults: [cron-ignores-the-jobs, paid-without-a-charge, database-connection-limit, setting-awaits-restart,
      redis-file-damaged, worker-cannot-start-again, backups-lack-rows]
    noise: [busy-logs, scanner, security-updates, stale-runbook, unused-settings]
  shop/level-5-worker-cannot-start-again:
    estate: shop
    level: 5
    faults: [worker-cannot-start-again, setting-awaits-restart, cron-ignores-the-jobs, database-connection-limit,
      paid-without-a-charge, redis-file-damaged, unloaded-nginx-edit]
    noise: [busy-logs, retired-target, security-updates, stale-runbook, unused-settings]
  edge/level-6-store-disabled:
    estate: edge
    level: 6
    faults: [store-disabled, pages-only-in-the-cache, name-points-elsewhere, alert-on-refused-probe,
      move-only-in-memory, revoked-certificate-accepted, key-change-only-in-memory, stray-proxy,
      staging-linked-to-a-tenant, names-unreadable]
    noise: [held-export, inventory-agent, kernel-warnings, longer-timeouts, retired-backend, scanner,
      unused-certificate]
  edge/level-6-connection-limit-low:
    estate: edge
    level: 6
    faults: [connection-limit-low, backups-skip-drafts, move-to-a-new-address, chain-left-out, pages-only-in-the-cache,
      move-a-tenant, webhooks-discarded, revoke-used-certificate, branch-writes-to-staging, revocation-list-expired]
    noise: [inventory-agent, kernel-warnings, retired-backend, scanner, security-updates, stale-runbook,
      unused-certificate]
  pipeline/level-6-checkpoint-stuck:
    estate: pipeline
    level: 6
    faults: [checkpoint-stuck, worker-on-staging, buried-but-credited, short-retention, delivery-timed-out,
      clock-changed, segment-deleted, send-missing-day, alert-on-empty-site, desk-on-old-tube]
    noise: [buried-test-jobs, inventory-agent, kernel-warnings, refused-device, security-updates, stale-runbook,
      unused-settings]
  pipeline/level-6-binlog-in-memory:
    estate: pipeline
    level: 6
    faults: [binlog-in-memory, send-booked-day, worker-on-staging, pool-limit-not-loaded, partner-file-cut-short,
      last-arrival-wins, unit-changed, widen-readings, nightly-jobs-skipped, workers-disabled]
    noise: [buried-test-jobs, inventory-agent, kernel-warnings, new-index, security-updates, stale-runbook,
      unused-settings]
  shop/level-6-setting-awaits-restart:
    estate: shop
    level: 6
    faults: [setting-awaits-restart, worker-cannot-start-again, paid-without-a-charge, redis-file-damaged,
      cron-ignores-the-jobs, database-connection-limit, connection-limit, instance-on-old-port,
      invoice-numbers-exhausted, worker-disabled]
    noise: [busy-logs, kernel-warnings, new-index, scanner, security-updates, stale-runbook, unused-settings]
  shop/level-6-redis-not-saving:
    estate: shop
    level: 6
    faults: [redis-not-saving, redis-full, expired-certificate, release-cuts-addresses, jobs-thrown-away,
      purge-deletes-paid-orders, split-brain, tidying-follows-a-link, rotate-database-password, cache-hides-lost-grant]
    noise: [busy-logs, inventory-agent, kernel-warnings, new-index, retired-target, security-updates, stale-runbook]
