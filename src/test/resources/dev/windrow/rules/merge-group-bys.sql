-- case hive2: three distributions
/*! 3 branches */SELECT channel, NULL AS query, NULL AS dwell, count(*) AS n FROM clicks GROUP BY channel
UNION ALL SELECT NULL, query, NULL, count(*) FROM clicks GROUP BY query -- by search term
UNION ALL SELECT NULL, NULL, dwell, count(*) FROM clicks GROUP BY dwell
-- safe fix
SELECT channel, query AS query, dwell AS dwell, count(*) AS n FROM clicks GROUP BY channel, query, dwell GROUPING SETS ((channel), (query), (dwell)) -- by search term

-- case hive2: labels keep a NULL key apart from a total
SELECT * FROM (
  /*!*/SELECT 'query' AS kind, query AS k, sum(amount) AS n FROM clicks WHERE dt = '${today}' GROUP BY query
  UNION ALL
  -- and by channel
  SELECT 'channel', channel, sum(amount) FROM clicks WHERE dt = '${today}' GROUP BY channel
) u
-- safe fix
SELECT * FROM (
  SELECT CASE WHEN grouping(query) = 0 THEN 'query' WHEN grouping(channel) = 0 THEN 'channel' END AS kind, CASE WHEN grouping(query) = 0 THEN query WHEN grouping(channel) = 0 THEN channel END AS k, sum(amount) AS n FROM clicks WHERE dt = '${today}' GROUP BY query, channel GROUPING SETS ((query), (channel)) -- and by channel
  
) u

-- case hive2: one set inside another, in parentheses, with a key that WHERE fixes
(/*!*/SELECT channel, 'all' AS query, count(*) AS n, NULL AS top FROM clicks WHERE channel = 'app' GROUP BY channel)
UNION ALL (SELECT NULL, query, count(*), max(dwell) FROM clicks WHERE channel = 'app' GROUP BY query, channel)
ORDER BY n
-- safe fix
(SELECT CASE WHEN grouping(channel) = 0 AND grouping(query) = 1 THEN channel END AS channel, CASE WHEN grouping(channel) = 0 AND grouping(query) = 1 THEN 'all' WHEN grouping(query) = 0 AND grouping(channel) = 0 THEN query END AS query, count(*) AS n, CASE WHEN grouping(query) = 0 AND grouping(channel) = 0 THEN max(dwell) END AS top FROM clicks WHERE channel = 'app' GROUP BY channel, query GROUPING SETS ((channel), (query, channel)))
ORDER BY n

-- case hive2: a total and a repeated set stay apart
/*! 2 branches */SELECT channel, NULL AS query, count(*) AS n FROM clicks WHERE dwell > 9999 GROUP BY channel
UNION ALL SELECT NULL, query, count(*) FROM clicks WHERE dwell > 9999 GROUP BY query
UNION ALL SELECT NULL, query, count(*) FROM clicks WHERE dwell > 9999 GROUP BY query
UNION ALL SELECT NULL, NULL, count(*) FROM clicks WHERE dwell > 9999
-- safe fix
SELECT channel, query AS query, count(*) AS n FROM clicks WHERE dwell > 9999 GROUP BY channel, query GROUPING SETS ((channel), (query))
UNION ALL SELECT NULL, query, count(*) FROM clicks WHERE dwell > 9999 GROUP BY query
UNION ALL SELECT NULL, NULL, count(*) FROM clicks WHERE dwell > 9999

-- case hive2: values of two types
/*!*/SELECT channel AS k, count(*) AS n FROM clicks GROUP BY channel
UNION ALL SELECT dwell, count(*) FROM clicks GROUP BY dwell
-- unsafe fix
SELECT CASE WHEN grouping(channel) = 0 THEN channel WHEN grouping(dwell) = 0 THEN dwell END AS k, count(*) AS n FROM clicks GROUP BY channel, dwell GROUPING SETS ((channel), (dwell))

-- case hive2: separate statements that make a rollup
INSERT INTO a /*! ROLLUP would */SELECT channel, query, count(*) FROM clicks GROUP BY channel, query;
INSERT INTO b SELECT channel, count(*) FROM clicks GROUP BY channel;
INSERT INTO c SELECT count(*) FROM clicks

-- case hive2: the source changes between the statements
SELECT channel, count(*) FROM clicks GROUP BY channel;
INSERT INTO clicks SELECT * FROM late;
SELECT query, count(*) FROM clicks GROUP BY query

-- case hive2: two variables are two filters
SELECT channel, count(*) FROM clicks WHERE dt = '${today}' GROUP BY channel
UNION ALL SELECT query, count(*) FROM clicks WHERE dt = '${yesterday}' GROUP BY query

-- case hive2: Hive refuses to aggregate a key
SELECT channel, count(query) FROM clicks GROUP BY channel UNION ALL SELECT query, count(query) FROM clicks GROUP BY query

-- case hive2: UNION removes duplicates
SELECT channel, count(*) FROM clicks GROUP BY channel UNION SELECT query, count(*) FROM clicks GROUP BY query

-- case hive2: HAVING in one branch
SELECT channel, count(*) FROM clicks GROUP BY channel HAVING count(*) > 1 UNION ALL SELECT query, count(*) FROM clicks GROUP BY query

-- case hive2: an analytic function would see the other sets
SELECT channel, sum(count(*)) OVER () FROM clicks GROUP BY channel UNION ALL SELECT query, sum(count(*)) OVER () FROM clicks GROUP BY query

-- case hive2: a limited branch
(SELECT channel, count(*) FROM clicks GROUP BY channel LIMIT 1) UNION ALL (SELECT query, count(*) FROM clicks GROUP BY query)

-- case hive2: random rows
SELECT channel, count(*) FROM clicks WHERE rand() < 0.1 GROUP BY channel UNION ALL SELECT query, count(*) FROM clicks WHERE rand() < 0.1 GROUP BY query

-- case spark3: slower on Spark
SELECT channel, count(*) FROM clicks GROUP BY channel UNION ALL SELECT query, count(*) FROM clicks GROUP BY query
