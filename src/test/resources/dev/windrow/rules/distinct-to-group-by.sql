-- case hive2: one count over a whole table
SELECT /*! to one reducer */count(DISTINCT user_id) AS users FROM clicks WHERE dt = '${today}'
-- safe fix
SELECT count(wr_value) AS users FROM (
  SELECT user_id AS wr_value
  FROM clicks WHERE dt = '${today}'
  GROUP BY user_id
) grouped

-- case hive2: Hive's name for an item without an alias is kept
SELECT length(channel), /*! of a group */count(DISTINCT user_id) FROM clicks GROUP BY length(channel)
-- safe fix
SELECT wr_key AS `_c0`, count(wr_value) AS `_c1` FROM (
  SELECT length(channel) AS wr_key,
         user_id AS wr_value
  FROM clicks
  GROUP BY length(channel), user_id
) grouped GROUP BY wr_key

-- case hive2: no rows still count as zero
SELECT /*!*/count(DISTINCT user_id) AS users, count(*) AS n, sum(dwell) AS s, avg(dwell) AS a, min(query) AS q
FROM clicks WHERE dwell > 9999
-- safe fix
SELECT count(wr_value) AS users, coalesce(sum(wr_count), 0) AS n, sum(wr_sum) AS s, (sum(wr_sum2) / sum(wr_count2)) AS a, min(wr_min) AS q
FROM (
  SELECT user_id AS wr_value,
         count(*) AS wr_count,
         sum(dwell) AS wr_sum,
         sum(CAST(dwell AS DOUBLE)) AS wr_sum2,
         count(CAST(dwell AS DOUBLE)) AS wr_count2,
         min(query) AS wr_min
  FROM clicks WHERE dwell > 9999
  GROUP BY user_id
) grouped

-- case hive2: a decimal sum keeps its type, and comments stay
SELECT c.channel, -- the key
       /*!*/count(/* people */ DISTINCT c.user_id) AS users,
       sum(c.amount) AS amount
FROM clicks c -- 点击
WHERE c.dwell > 0 -- not bounces
GROUP BY c.channel
HAVING count(DISTINCT c.user_id) > 1
ORDER BY c.channel, users
-- safe fix
SELECT c.channel, -- the key
        /* people */ count(wr_value) AS users,
       CAST(sum(wr_sum) AS DECIMAL(20,2)) AS amount
FROM (
  SELECT c.channel,
         c.user_id AS wr_value,
         sum(c.amount) AS wr_sum
  FROM clicks c -- 点击
WHERE c.dwell > 0
  GROUP BY c.channel, c.user_id
) c -- not bounces
GROUP BY c.channel
HAVING count(wr_value) > 1
ORDER BY c.channel, users

-- case hive2: a pair counts only if neither part is NULL
SELECT /*!*/count(DISTINCT user_id, channel) AS pairs FROM clicks
-- safe fix
SELECT count(if(wr_value IS NULL OR wr_value2 IS NULL, NULL, 1)) AS pairs FROM (
  SELECT user_id AS wr_value,
         channel AS wr_value2
  FROM clicks
  GROUP BY user_id, channel
) grouped

-- case hive2: a distinct sum shares the value
SELECT /*!*/count(DISTINCT amount) AS n, sum(DISTINCT amount) AS s, avg(DISTINCT amount) AS a FROM clicks
-- safe fix
SELECT count(wr_value) AS n, sum(wr_value) AS s, avg(wr_value) AS a FROM (
  SELECT amount AS wr_value
  FROM clicks
  GROUP BY amount
) grouped

-- case hive2: keys of two tables, and a lateral view
SELECT c.channel, u.city, /*!*/count(DISTINCT tag) AS tags
FROM clicks c JOIN users u ON c.user_id = u.id LATERAL VIEW explode(split(c.query, ' ')) t AS tag
GROUP BY c.channel, u.city
-- safe fix
SELECT grouped.channel, grouped.city, count(wr_value) AS tags
FROM (
  SELECT c.channel,
         u.city,
         tag AS wr_value
  FROM clicks c JOIN users u ON c.user_id = u.id LATERAL VIEW explode(split(c.query, ' ')) t AS tag
  GROUP BY c.channel, u.city, tag
) grouped
GROUP BY grouped.channel, grouped.city

-- case hive2: a sum of unknown type may be widened
SELECT /*!*/count(DISTINCT a) AS n, sum(b) AS s FROM unknown
-- unsafe fix
SELECT count(wr_value) AS n, sum(wr_sum) AS s FROM (
  SELECT a AS wr_value,
         sum(b) AS wr_sum
  FROM unknown
  GROUP BY a
) grouped

-- case hive4: Tez does not rewrite it beside a plain aggregate
SELECT channel, /*!*/count(DISTINCT user_id) AS users, count(*) AS n FROM clicks GROUP BY channel
-- safe fix
SELECT channel, count(wr_value) AS users, sum(wr_count) AS n FROM (
  SELECT channel,
         user_id AS wr_value,
         count(*) AS wr_count
  FROM clicks
  GROUP BY channel, user_id
) grouped GROUP BY channel

-- case hive4: Tez rewrites it alone
SELECT channel, count(DISTINCT user_id) FROM clicks GROUP BY channel

-- case hive2: a script that chooses Tez
SET hive.execution.engine=tez;
SELECT count(DISTINCT user_id) FROM clicks

-- case spark3: Spark rewrites it
SELECT count(DISTINCT user_id) FROM clicks

-- case hive2: SELECT DISTINCT is a GROUP BY already
SELECT DISTINCT channel FROM clicks

-- case hive2: many groups by statistics
SELECT user_id, count(DISTINCT query) FROM clicks GROUP BY user_id

-- case hive2: many groups by name
SELECT order_id, count(DISTINCT a) FROM unknown GROUP BY order_id;
SELECT u.shopId, count(DISTINCT a) FROM unknown u GROUP BY u.shopId

-- case hive2: two different values
SELECT count(DISTINCT user_id), count(DISTINCT query) FROM clicks

-- case hive2: an aggregate that cannot be split
SELECT count(DISTINCT user_id), stddev(dwell) FROM clicks

-- case hive2: a decimal average would be rounded twice
SELECT count(DISTINCT user_id), avg(amount) FROM clicks

-- case hive2: a random value
SELECT count(DISTINCT floor(rand() * dwell)) FROM clicks

-- case hive2: an unknown function may be an aggregate
SELECT channel, count(DISTINCT user_id), my_median(channel) FROM clicks GROUP BY channel

-- case hive2: a constant would become a position
SELECT count(DISTINCT 1) FROM clicks

-- case hive2: a position may be a constant in Hive
SELECT channel, count(DISTINCT user_id) FROM clicks GROUP BY 1

-- case hive2: grouping sets
SELECT channel, count(DISTINCT user_id) FROM clicks GROUP BY channel WITH ROLLUP

-- case hive2: a correlated subquery
SELECT id FROM users u WHERE 1 < (SELECT count(DISTINCT query) FROM clicks c WHERE c.user_id = u.id)

-- case hive2: a multi-insert shares its FROM clause
FROM clicks INSERT INTO a SELECT count(DISTINCT user_id) INSERT INTO b SELECT max(dwell)

-- case hive2: a variable may hold several columns
SELECT ${columns}, count(DISTINCT user_id) FROM clicks GROUP BY ${columns}
