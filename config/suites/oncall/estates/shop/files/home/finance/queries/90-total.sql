select 'total', sum(total_cents) from orders where status = 'paid';
