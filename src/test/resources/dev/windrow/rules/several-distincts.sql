-- case spark3: IF, CASE and FILTER, beside plain aggregates
SELECT channel,
       /*! 4 distinct counts of user_id */count(DISTINCT user_id) AS users,
       count(DISTINCT if(dwell > 5, user_id, NULL)) AS stayed,
       count(DISTINCT CASE WHEN query = 'shoes' THEN user_id END) / count(DISTINCT user_id) AS share,
       count(DISTINCT user_id) FILTER (WHERE amount > 2) AS paid,
       sum(amount) AS amount, sum(amount * dwell) AS weighted, sum(if(dwell > 5, 1, 0)) AS long, avg(dwell) AS mean
FROM clicks
GROUP BY channel
-- safe fix
SELECT channel,
       count(wr_value) AS users,
       count(if(wr_hits > 0, 1, NULL)) AS stayed,
       count(if(wr_hits2 > 0, 1, NULL)) / count(wr_value) AS share,
       count(if(wr_hits3 > 0, 1, NULL)) AS paid,
       CAST(sum(wr_sum) AS DECIMAL(20,2)) AS amount, CAST(sum(wr_sum2) AS DECIMAL(31,2)) AS weighted, sum(wr_sum3) AS long, (sum(wr_sum4) / sum(wr_count)) AS mean
FROM (
  SELECT channel,
         user_id AS wr_value,
         count(if(dwell > 5, user_id, NULL)) AS wr_hits,
         count(CASE WHEN query = 'shoes' THEN user_id END) AS wr_hits2,
         count(user_id) FILTER (WHERE amount > 2) AS wr_hits3,
         sum(amount) AS wr_sum,
         sum(amount * dwell) AS wr_sum2,
         sum(if(dwell > 5, 1, 0)) AS wr_sum3,
         sum(CAST(dwell AS DOUBLE)) AS wr_sum4,
         count(CAST(dwell AS DOUBLE)) AS wr_count
  FROM clicks
  GROUP BY channel, user_id
) grouped
GROUP BY channel

-- case spark3: Spark's names for items without an alias are kept
SELECT upper(c.Channel), /*!*/count(DISTINCT c.User_Id), count(DISTINCT if(dt = '${today}', c.User_Id, NULL)), sum(amount)
FROM clicks c GROUP BY upper(c.Channel)
-- safe fix
SELECT wr_key AS `upper(Channel)`, count(wr_value) AS `count(DISTINCT User_Id)`, count(if(wr_hits > 0, 1, NULL)) AS `count(DISTINCT (IF((dt = ${today}), User_Id, NULL)))`, CAST(sum(wr_sum) AS DECIMAL(20,2)) AS `sum(amount)`
FROM (
  SELECT upper(c.Channel) AS wr_key,
         c.User_Id AS wr_value,
         count(if(dt = '${today}', c.User_Id, NULL)) AS wr_hits,
         sum(amount) AS wr_sum
  FROM clicks c
  GROUP BY upper(c.Channel), c.User_Id
) grouped GROUP BY wr_key

-- case spark3: names do not matter to an INSERT
INSERT INTO report SELECT /*!*/count(DISTINCT query), count(DISTINCT if(dwell > 5, query, NULL)) FROM clicks
-- safe fix
INSERT INTO report SELECT count(wr_value), count(if(wr_hits > 0, 1, NULL)) FROM (
  SELECT query AS wr_value,
         count(if(dwell > 5, query, NULL)) AS wr_hits
  FROM clicks
  GROUP BY query
) grouped

-- case spark3: no rows
SELECT /*!*/count(DISTINCT if(dwell > 1, query, NULL)) AS a, count(DISTINCT if(dwell > 2, NULL, query)) AS b, count(dwell) AS n
FROM clicks WHERE dwell > 9999
-- safe fix
SELECT count(if(wr_hits > 0, 1, NULL)) AS a, count(if(wr_hits2 > 0, 1, NULL)) AS b, coalesce(sum(wr_count), 0) AS n
FROM (
  SELECT query AS wr_value,
         count(if(dwell > 1, query, NULL)) AS wr_hits,
         count(if(dwell > 2, NULL, query)) AS wr_hits2,
         count(dwell) AS wr_count
  FROM clicks WHERE dwell > 9999
  GROUP BY query
) grouped

-- case spark3: two variables are two conditions
SELECT /*! 2 distinct */count(DISTINCT if(dt = '${today}', user_id, NULL)) AS a, count(DISTINCT if(dt = '${yesterday}', user_id, NULL)) AS b
FROM clicks
-- safe fix
SELECT count(if(wr_hits > 0, 1, NULL)) AS a, count(if(wr_hits2 > 0, 1, NULL)) AS b
FROM (
  SELECT user_id AS wr_value,
         count(if(dt = '${today}', user_id, NULL)) AS wr_hits,
         count(if(dt = '${yesterday}', user_id, NULL)) AS wr_hits2
  FROM clicks
  GROUP BY user_id
) grouped

-- case spark3: keys by position, by alias and constant
SELECT channel, dwell % 2 AS odd, 'x' AS tag, /*!*/count(DISTINCT user_id) AS a, count(DISTINCT if(amount > 2, user_id, NULL)) AS b
FROM clicks GROUP BY 1, odd, 3 ORDER BY count(DISTINCT user_id) DESC, 1, 2 LIMIT 3
-- safe fix
SELECT channel, wr_key AS odd, 'x' AS tag, count(wr_value) AS a, count(if(wr_hits > 0, 1, NULL)) AS b
FROM (
  SELECT channel,
         dwell % 2 AS wr_key,
         user_id AS wr_value,
         count(if(amount > 2, user_id, NULL)) AS wr_hits
  FROM clicks
  GROUP BY channel, dwell % 2, user_id
) grouped GROUP BY 1, odd, 3 ORDER BY count(wr_value) DESC, 1, 2 LIMIT 3

-- case spark3: an alias that hides its key, under an analytic function
WITH days AS (
  SELECT nvl(channel, 'none') AS channel, /*!*/count(DISTINCT user_id) AS a,
         rank() OVER (ORDER BY count(DISTINCT if(dwell > 5, user_id, NULL))) AS place
  FROM clicks GROUP BY channel HAVING channel IS NOT NULL
)
SELECT * FROM days
-- safe fix
WITH days AS (
  SELECT nvl(channel, 'none') AS channel, count(wr_value) AS a,
         rank() OVER (ORDER BY count(if(wr_hits > 0, 1, NULL))) AS place
  FROM (
    SELECT channel,
           user_id AS wr_value,
           count(if(dwell > 5, user_id, NULL)) AS wr_hits
    FROM clicks
    GROUP BY channel, user_id
  ) grouped GROUP BY channel HAVING channel IS NOT NULL
)
SELECT * FROM days

-- case spark3: a name that depends on a bare variable cannot be kept
SELECT /*!*/count(DISTINCT user_id) AS a, count(DISTINCT if(dwell > ${least}, user_id, NULL)) FROM clicks
-- unsafe fix
SELECT count(wr_value) AS a, count(if(wr_hits > 0, 1, NULL)) FROM (
  SELECT user_id AS wr_value,
         count(if(dwell > ${least}, user_id, NULL)) AS wr_hits
  FROM clicks
  GROUP BY user_id
) grouped

-- case spark3: ELSE 0 is another value
SELECT count(DISTINCT user_id), count(DISTINCT if(dwell > 5, user_id, 0)) FROM clicks

-- case spark3: different values
SELECT count(DISTINCT user_id), count(DISTINCT if(dwell > 5, query, NULL)) FROM clicks

-- case spark3: one condition twice
SELECT count(DISTINCT if(dwell > 5, user_id, NULL)), 2 * count(DISTINCT if(dwell > 5, user_id, NULL)) FROM clicks

-- case spark4: the conditions guard a cast that can fail
SELECT count(DISTINCT if(dwell > 5, CAST(query AS INT), NULL)), count(DISTINCT if(dwell > 6, CAST(query AS INT), NULL)) FROM clicks

-- case spark3: a random condition
SELECT count(DISTINCT user_id), count(DISTINCT if(rand() < 0.5, user_id, NULL)) FROM clicks

-- case spark3: a join hint would lose its table
SELECT /*+ BROADCAST(u) */ count(DISTINCT user_id), count(DISTINCT if(city = 'x', user_id, NULL)) FROM clicks JOIN users u ON user_id = id

-- case spark3: ORDER BY means the alias and not the key
SELECT -dwell AS dwell, count(DISTINCT user_id) AS a, count(DISTINCT if(amount > 1, user_id, NULL)) AS b
FROM clicks GROUP BY -dwell ORDER BY -dwell LIMIT 1

-- case spark3: two keys of one name
SELECT count(DISTINCT a.x), count(DISTINCT if(b.y, a.x, NULL)) FROM a JOIN b ON a.i = b.i GROUP BY a.k, b.k

-- case hive4: Tez has its own rewrite
SELECT count(DISTINCT user_id), count(DISTINCT if(dwell > 5, user_id, NULL)) FROM clicks

-- case spark3: four conditions beside another value have no fix
SELECT count(DISTINCT query), /*! 4 distinct counts of user_id */count(DISTINCT user_id), count(DISTINCT if(dwell = 1, user_id, NULL)),
       count(DISTINCT if(dwell = 2, user_id, NULL)), count(DISTINCT if(dwell = 3, user_id, NULL))
FROM clicks
