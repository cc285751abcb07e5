-- Each job runs on two days running, and must give the original's rows on both. After its title
-- comes the strategy that it is run with and must use, or the reason why it must run as written.
-- WEEK stands for the seven days up to the run date.

-- # slide: a key, a count and a sum, which need no GROUP BY over the total
SELECT page, count(1), sum(seconds) FROM visits WHERE WEEK GROUP BY page HAVING count(1) > 3 ORDER BY sum(seconds) DESC, 1 LIMIT 3;

-- # slide: an alias in HAVING, and one that hides a column in ORDER BY
SELECT upper(page) AS page, sum(seconds) AS seconds FROM visits v WHERE WEEK GROUP BY upper(v.page)
HAVING sum(v.seconds) > 0 AND seconds <> 1 ORDER BY page DESC LIMIT 2;

-- # slide: a column hides an alias in GROUP BY
SELECT visitor % 2 AS visitor, count(*) FROM visits WHERE WEEK GROUP BY visitor;

-- # slide: expressions over group keys
SELECT (visitor % 3) + 1, concat(page, '!'), count(*) FROM visits WHERE WEEK GROUP BY visitor % 3, page;

-- # slide: no rows in the window
SELECT count(*), sum(paid), avg(seconds) FROM visits WHERE WEEK AND page = 'none';

-- # slide: no rows, and a constant group
SELECT 'all' AS kind, count(*) FROM visits WHERE WEEK AND page = 'none' GROUP BY 1;

-- # slide: decimal averages, to the last digit
SELECT visitor, avg(paid), avg(CAST(paid AS DECIMAL(9,1))), avg(-paid / 3), avg(CAST(seconds AS DECIMAL(20,0))) FROM visits WHERE WEEK GROUP BY visitor;

-- # blocks: a decimal with all 38 digits
SELECT page, string(sum(fine)), string(sum(if(dt = '${today}', fine, 0))) FROM visits WHERE WEEK GROUP BY page;

-- # daily: the average of such a decimal, from narrow rows
SELECT page, string(avg(fine)) FROM visits WHERE WEEK GROUP BY page;

-- # blocks: strings that are not all numbers
SELECT page, sum(amount), avg(amount), max(amount) FROM visits WHERE WEEK GROUP BY page;

-- # blocks: the deviation of equal values is exactly zero
SELECT page, stddev(0.1D + visitor * 0) = 0, var_samp(if(id = 200, 1, NULL)) FROM visits WHERE WEEK GROUP BY page;

-- # slide: branches of different types
SELECT page, sum(if(dt = '${today}', seconds, 0.5)), sum(CASE dt WHEN '${today}' THEN paid WHEN '2024-02-27' THEN 1 END) FROM visits WHERE WEEK GROUP BY page;

-- # slide: fields, map values and lambdas
SELECT device.os, extra['k'], sum(size(filter(tags, t -> exists(tags, u -> u > t)))), sum(v.device.version) FROM visits v WHERE WEEK GROUP BY device.os, extra['k'];

-- # slide: the names of a struct's fields show
SELECT to_json(struct(p, Visitor)), count(*) FROM (SELECT lower(page) AS p, visitor, dt FROM visits) t WHERE WEEK GROUP BY 1;

-- # slide: a row filter that moves with the run date
SELECT page, count(*) FROM visits WHERE WEEK AND seen < '${today} 09:00:00' GROUP BY page;

-- # slide: timestamps keep their microseconds, whatever the job writes
SET spark.sql.parquet.outputTimestampType = TIMESTAMP_MILLIS;
SELECT seen, count(*) FROM visits WHERE WEEK GROUP BY seen;

-- # slide: unnamed outputs keep their names
SELECT `count(1)`, t.`sum(seconds)` FROM (SELECT count(1), sum(seconds) FROM visits WHERE WEEK GROUP BY page) t;

-- # slide: comments and characters beyond the BMP
SELECT /* 页面 😀 */ page, -- ; not the end
       sum(seconds -- 秒
           + 1) FROM `visits` WHERE WEEK AND page <> '😀;' GROUP BY page;

-- # slide: FROM first
FROM visits SELECT page, count(*) WHERE WEEK GROUP BY page;

-- # slide: a write
INSERT OVERWRITE TABLE results PARTITION (dt = '${today}') SELECT page, count(*) FROM visits WHERE WEEK GROUP BY page;
SELECT * FROM results WHERE dt = '${today}';

-- # daily: a text table
SELECT page, sum(seconds) FROM lines WHERE WEEK GROUP BY page;

-- # unsupported-table: a NULL partition of a text table, which Spark reads under its name
SELECT dt, sum(seconds), count(dt) FROM lines WHERE dt <= '${today}' OR dt IS NULL GROUP BY dt;

-- # daily: a window outside a view that groups by day
SELECT path, max(n) FROM page_days WHERE day > date_sub('${today}', 7) AND day <= '${today}' GROUP BY path;

-- # slide: a CTE that hides its own table, with a column list
WITH visits (p, d) AS (SELECT page, dt FROM visits WHERE visitor > 2)
SELECT p, count(*) FROM visits WHERE d > date_sub('${today}', 7) AND d <= '${today}' GROUP BY p;

-- # slide: the window in the ON clause of the padded side
SELECT owner, count(*), count(v.id), sum(nvl(v.seconds, 5)), sum(if(v.seconds > 0, 1, 2))
FROM sites s LEFT JOIN visits v ON s.site = v.site AND WEEK GROUP BY owner;

-- # slide: a WHERE that rejects the padded rows
SELECT owner, count(*) FROM sites s LEFT JOIN visits v ON s.site = v.site WHERE WEEK GROUP BY owner;

-- # slide: a constant that a join pads with NULL
SELECT owner, sum(flag), count(flag), sum(coalesce(flag, 7))
FROM sites LEFT JOIN (SELECT site, 1 AS flag FROM visits WHERE WEEK) v USING (site) GROUP BY owner;

-- # slide: FULL JOIN USING
SELECT site, count(*) FROM (SELECT * FROM visits WHERE WEEK) v FULL JOIN sites USING (site) GROUP BY site;

-- # slide: a join inside a subquery
SELECT owner, sum(cost) FROM (SELECT owner, seconds * 2 AS cost, id FROM visits v JOIN sites s ON v.site = s.site WHERE WEEK) t GROUP BY owner;

-- # latest: the window on the right of a semi join
SELECT owner FROM sites s LEFT SEMI JOIN visits v ON s.site = v.site AND v.seconds > 60 AND WEEK;

-- # latest: the window under NOT EXISTS
SELECT owner FROM sites s WHERE NOT EXISTS (SELECT 1 FROM visits v WHERE v.site = s.site AND seconds > 66 AND WEEK);

-- # slide: a correlated subquery on the window's rows
SELECT page, count(*) FROM visits v WHERE WEEK AND EXISTS (SELECT 1 FROM sites s WHERE s.site = v.site) GROUP BY page;

-- # daily: two windows in one join
SELECT a.page, count(*), sum(b.seconds) FROM (SELECT * FROM visits WHERE WEEK) a
JOIN (SELECT visitor, seconds FROM visits WHERE WEEK AND site = 1) b ON a.visitor = b.visitor GROUP BY a.page;

-- # slide: an exploded column under a star
SELECT tag, count(*) FROM (SELECT * FROM visits LATERAL VIEW explode(tags) t AS tag) e WHERE WEEK GROUP BY tag;

-- # slide: a generator that nothing reads still multiplies rows
SELECT page, count(*) FROM (SELECT page, explode(tags) AS tag FROM visits WHERE WEEK) e GROUP BY page;

-- # slide: day counts from a cross join
SELECT n, sum(seconds) FROM visits CROSS JOIN (SELECT explode(array(1, 7)) AS n) c
WHERE dt > date_sub('${today}', n) AND dt <= '${today}' GROUP BY n;

-- # slide: a union whose branches differ in type
SELECT page, sum(n), avg(n), count(DISTINCT who)
FROM (SELECT page, seconds AS n, visitor AS who, dt FROM visits UNION ALL SELECT page, 0.5, NULL, dt FROM lines
      UNION ALL SELECT owner, site, site, '${today}' FROM sites) u
WHERE WEEK GROUP BY page;

-- # daily: a union of aggregates, with a subquery that is no branch
SELECT page, sum(n) FROM (SELECT page, count(*) AS n FROM visits WHERE WEEK AND site IN (SELECT site FROM visits WHERE dt = '${today}') GROUP BY page
                          UNION ALL SELECT page, count(*) FROM lines WHERE WEEK GROUP BY page) u GROUP BY page;

-- # daily: unions within a union
SELECT page, max(seconds), count(*) FROM (SELECT page, seconds FROM visits WHERE WEEK
  UNION ALL (SELECT page, site FROM visits WHERE WEEK UNION ALL SELECT page, seconds FROM lines WHERE WEEK)) u GROUP BY page;

-- # latest: distinct counts of two windows, and the last day
SELECT page, count(DISTINCT visitor), count(DISTINCT if(dt > date_sub('${today}', 2), visitor, NULL)), max(dt) FROM visits WHERE WEEK GROUP BY page;

-- # latest+(slide|blocks): distinct values beside sums
SELECT page, count(DISTINCT visitor), sum(seconds) FROM visits WHERE WEEK GROUP BY page;

-- # slide+blocks: distinct values beside a maximum
SELECT page, count(DISTINCT visitor), count(*), max(seconds) FROM visits WHERE WEEK GROUP BY page;

-- # history: aggregates with no inverse
SELECT visitor, min(seconds), max_by(page, id), sort_array(collect_list(site)) FROM visits WHERE WEEK GROUP BY visitor;

-- # latest: the newest row under a star
SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY visitor ORDER BY dt DESC, id DESC) AS n FROM visits WHERE WEEK) t WHERE n = 1;

-- # blocks: the best rows, bounded in QUALIFY
SELECT page, seconds FROM visits WHERE WEEK QUALIFY rank() OVER (PARTITION BY page ORDER BY seconds DESC) < 3;

-- # blocks: the best row, bounded in an ON clause
SELECT owner, id FROM sites s LEFT JOIN (SELECT site, id, row_number() OVER (PARTITION BY site ORDER BY id) AS n FROM visits WHERE WEEK) t
ON s.site = t.site AND t.n = 1;

-- # daily: a rank with no upper bound keeps every row
SELECT count(*) FROM (SELECT row_number() OVER (PARTITION BY page ORDER BY id) AS n FROM visits WHERE WEEK) t WHERE n > 2 OR n = 1;

-- # daily: a bound on the preserved side removes no row
SELECT count(*) FROM (SELECT site, row_number() OVER (PARTITION BY page ORDER BY id) AS n FROM visits WHERE WEEK) t
LEFT JOIN sites s ON s.site = t.site AND n = 1;

-- # daily: a count over a window of rows
SELECT id, count(*) OVER (PARTITION BY page) FROM visits WHERE WEEK;

-- # daily: a column hides an alias in QUALIFY
SELECT id, -seconds AS seconds FROM visits WHERE WEEK QUALIFY row_number() OVER (PARTITION BY page ORDER BY id) > 1 AND seconds > 0;

-- # slide: an alias that is also a keyword for a function
SELECT user, count(*) FROM (SELECT visitor AS user FROM visits WHERE WEEK) t GROUP BY user;

-- # blocks: all history, with a test of the last day seen
SELECT count(*) FROM (SELECT visitor, max(dt) AS last_day FROM visits GROUP BY visitor) t WHERE last_day <= date_add('${today}', 1);

-- # daily: a window on each side of an OR
SELECT page, count(*) FROM visits WHERE (WEEK AND site = 1) OR (dt = '2024-02-19' AND seconds > 0) GROUP BY page;

-- # daily: an OR with a row test takes all days
SELECT page, count(*) FROM visits WHERE WEEK OR site = 1 GROUP BY page;

-- # unsupported-syntax: a column named like the clock
SELECT current_date, count(*) FROM (SELECT page AS current_date FROM visits WHERE WEEK) t GROUP BY 1;

-- # not latest: a gate that closes again
SELECT page, count(DISTINCT if(dt < date_sub('${today}', 2), visitor, NULL)) FROM visits WHERE WEEK GROUP BY page;

-- # not latest: the oldest row
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY page ORDER BY dt, id) AS n FROM visits WHERE WEEK) t WHERE n = 1;

-- # not slide: a sum of doubles
SELECT page, sum(seconds / 3) FROM visits WHERE WEEK GROUP BY page;

-- # single-day: one day
SELECT page, count(*) FROM visits WHERE dt = '${today}' GROUP BY page;

-- # single-day: a compact date against a dashed one
SELECT count(*) FROM visits WHERE dt > date_sub('${bizdate}', 7);

-- # no-window: an unpartitioned table
SELECT owner, count(*) FROM sites GROUP BY owner;

-- # nothing-to-summarize: a copy
SELECT id FROM visits WHERE WEEK;

-- # window-not-evaluable: a bound from a subquery
SELECT count(*) FROM visits WHERE dt > (SELECT min(dt) FROM lines WHERE dt = '2024-02-29');

-- # window-not-evaluable: days from a join
SELECT count(*) FROM visits JOIN (SELECT '${today}' AS dt) today USING (dt);

-- # unknown-function: a random filter
SELECT count(*) FROM visits WHERE WEEK AND rand() < 2;

-- # unknown-function: the name of the file
SELECT count(DISTINCT file) FROM (SELECT input_file_name() AS file FROM visits WHERE WEEK) t;

-- # unknown-function: an aggregate of the user's, even one that nothing reads
CREATE OR REPLACE TEMPORARY FUNCTION tally AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum';
SELECT count(*) FROM (SELECT tally(visitor) AS n FROM visits WHERE WEEK) t;

-- # unknown-function: an aggregate of the user's over a group key
CREATE OR REPLACE TEMPORARY FUNCTION tally AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum';
SELECT visitor, tally(visitor) FROM visits WHERE WEEK GROUP BY visitor;

-- # order-dependent: first
SELECT id, first(page) FROM visits WHERE WEEK GROUP BY id;

-- # order-dependent: an approximate percentile
SELECT percentile_approx(seconds, 0.5) FROM visits WHERE WEEK;

-- # unsupported-syntax: a sample
SELECT count(*) FROM visits TABLESAMPLE (100 PERCENT) WHERE WEEK;

-- # unsupported-syntax: a star in an expression
SELECT count(DISTINCT hash(*)) FROM lines WHERE WEEK;

-- # unsupported-syntax: a multi-insert that reads what it writes
CREATE TABLE IF NOT EXISTS echo (n BIGINT) USING PARQUET;
FROM visits INSERT INTO echo SELECT count(*) WHERE WEEK INSERT INTO echo SELECT count(*) WHERE WEEK AND id IN (SELECT n FROM echo);

-- # unsupported-type: CHAR, which compares with padding
SELECT code = 'a', count(*) FROM padded WHERE WEEK GROUP BY code;

-- # unsupported-setting: names that differ by case
SET spark.sql.caseSensitive = true;
SELECT page, count(*) FROM visits WHERE WEEK GROUP BY page;

-- # no-window: a view that keeps another time zone
SET spark.sql.session.timeZone = Asia/Tokyo;
CREATE OR REPLACE VIEW hours AS SELECT hour(seen) AS h, dt FROM visits;
SET spark.sql.session.timeZone = UTC;
SELECT h, count(*) FROM hours WHERE WEEK GROUP BY h;
