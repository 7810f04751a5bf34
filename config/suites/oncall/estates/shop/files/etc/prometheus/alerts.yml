groups:
  - name: shop
    rules:
      - {alert: TargetDown, expr: up == 0}
      - {alert: ServerErrors, expr: 'increase(shop_answers_total{status="500"}[10m]) > 0'}
      - {alert: PaymentsWaiting, expr: 'max(shop_jobs{list="queue"}) > 5'}
      - {alert: PaymentsFailed, expr: 'max(shop_jobs{list="failed"}) > 0'}
