select source, extract(hour from at) as hour, round(avg(wh)) as wh from analytics.load_curve group by 1, 2 order by 1, 2;
