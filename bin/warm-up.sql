-- bin/windrow checks this once, to learn which classes a check loads.
CREATE TABLE clicks (query STRING, user_id BIGINT, amount DECIMAL(10,2)) PARTITIONED BY (dt STRING);
WITH recent AS (
  SELECT c.query, sum(if(dt >= date_add('${today}', -6), amount, 0)) AS paid, count(DISTINCT user_id) AS users,
         row_number() OVER (PARTITION BY c.query ORDER BY count(*) DESC) AS place
  FROM clicks c LEFT JOIN queries q ON c.query = q.query
  WHERE dt >= date_sub('${today}', 29) AND date_format(dt, 'yyyy-MM') > add_months(current_date, -2)
  GROUP BY c.query)
INSERT OVERWRITE TABLE totals PARTITION (dt = '${today}') SELECT * FROM recent;
SELECT n, count(*) FROM pings LATERAL VIEW explode(array(1, 7)) t AS n
WHERE concat(year, '-', lpad(month, 2, '0'), '-', lpad(day, 2, '0')) BETWEEN date_sub('${today}', n) AND '${today}'
GROUP BY n;
