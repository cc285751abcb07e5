-- case spark3: a cube, with NULL keys beside the totals
SELECT channel, query, grouping(channel) AS g, grouping__id AS id, count(*) AS n, sum(amount) AS amount, avg(dwell) AS dwell, max(user_id) AS last
FROM clicks /*! 4 grouping sets */GROUP BY channel, query WITH CUBE
-- safe fix
SELECT channel, query, grouping(channel) AS g, grouping__id AS id, coalesce(sum(wr_count), 0) AS n, CAST(sum(wr_sum) AS DECIMAL(20,2)) AS amount, (sum(wr_sum2) / sum(wr_count2)) AS dwell, max(wr_max) AS last
FROM (
  SELECT channel,
         query,
         count(*) AS wr_count,
         sum(amount) AS wr_sum,
         sum(CAST(dwell AS DOUBLE)) AS wr_sum2,
         count(CAST(dwell AS DOUBLE)) AS wr_count2,
         max(user_id) AS wr_max
  FROM clicks
  GROUP BY channel, query
) grouped GROUP BY channel, query WITH CUBE

-- case spark3: a repeated set, an expression and an aggregate of a key
SELECT dwell, upper(query), grouping(upper(query)) AS g, sum(dwell), count(dwell)
FROM clicks /*!*/GROUP BY GROUPING SETS ((dwell), (dwell), (dwell, upper(query)), ())
-- safe fix
SELECT dwell, wr_key AS `upper(query)`, grouping(wr_key) AS g, sum(wr_sum) AS `sum(dwell)`, coalesce(sum(wr_count), 0) AS `count(dwell)`
FROM (
  SELECT dwell,
         upper(query) AS wr_key,
         sum(dwell) AS wr_sum,
         count(dwell) AS wr_count
  FROM clicks
  GROUP BY dwell, upper(query)
) grouped GROUP BY GROUPING SETS ((dwell), (dwell), (dwell, wr_key), ())

-- case spark3: no rows
SELECT channel, query, dt, count(*) AS n FROM clicks WHERE dwell > 9999 /*!*/GROUP BY ROLLUP (channel, query, dt)
-- safe fix
SELECT channel, query, dt, coalesce(sum(wr_count), 0) AS n FROM (
  SELECT channel,
         query,
         dt,
         count(*) AS wr_count
  FROM clicks WHERE dwell > 9999
  GROUP BY channel, query, dt
) grouped GROUP BY ROLLUP (channel, query, dt)

-- case spark3: three sets
SELECT channel, query, count(*) FROM clicks GROUP BY channel, query WITH ROLLUP

-- case spark3: a distinct
SELECT channel, query, count(DISTINCT user_id) FROM clicks GROUP BY channel, query WITH CUBE

-- case spark3: a source that is grouped already
WITH g AS (SELECT channel, query, count(*) AS n FROM clicks GROUP BY channel, query)
SELECT channel, query, sum(n) FROM g GROUP BY channel, query WITH CUBE

-- case spark3: keys that are nearly unique
SELECT user_id, sku_id, count(*) FROM clicks GROUP BY user_id, sku_id WITH CUBE

-- case hive3: not known to help Hive
SELECT channel, query, count(*) FROM clicks GROUP BY channel, query WITH CUBE
