select to_char(placed_at, 'YYYY-MM'), sum(total_cents) from orders where status = 'paid' group by 1 order by 1;
