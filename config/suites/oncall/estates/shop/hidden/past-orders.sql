select 'H-' || n as reference,
  case when n % 97 = {{salt}} % 97 then 'erased-{{salt}}' else 'past-' || (n * {{salt}}) % 211 end as customer,
  (n * 7 + {{salt}}) % 180 + 1 || ' Market Street' as address,
  250 * ((n + {{salt}}) % 12 + 1) + 99 as total_cents,
  case when n % 40 = 0 then 'abandoned' when (n + {{salt}}) % 23 = 0 then 'refunded' else 'paid' end as status,
  now() - interval '400 days' + n * interval '8 hours' as placed_at
from generate_series(1, 1000) n
