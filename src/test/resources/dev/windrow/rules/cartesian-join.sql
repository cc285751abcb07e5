-- case spark3: no condition
SELECT 1 FROM a JOIN /*! connects b */b WHERE a.k > 1 AND j = 2

-- case hive3: one table on both sides of the condition
SELECT 1 FROM a LEFT JOIN /*!*/b ON a.k = a.k

-- case spark3: one of three is left out
SELECT 1 FROM a, b, /*! connects c */c WHERE a.k = b.k

-- case spark3: CROSS JOIN of tables known to be large
SELECT 1 FROM clicks CROSS JOIN /*!*/users

-- case spark3: connected through a later table
SELECT 1 FROM a, b, c WHERE a.k = c.k AND b.j = c.j

-- case spark3: columns of unknown tables
SELECT 1 FROM a, b WHERE k = j

-- case spark3: a range, and USING
SELECT 1 FROM a JOIN b ON a.k BETWEEN b.low AND b.high JOIN c USING (k)

-- case spark3: meant
SELECT 1 FROM a CROSS JOIN b JOIN c ON 1 = 1

-- case spark3: a total, a limit and constants
WITH total AS (SELECT dt, sum(x) FROM b WHERE dt = '${today}' GROUP BY dt)
SELECT 1 FROM a, total, (SELECT * FROM c LIMIT 3) top, (SELECT 1 UNION ALL SELECT 7) days

-- case spark3: a table known to be small
SELECT 1 FROM clicks, channels

-- case spark3: a variable may be the condition
SELECT 1 FROM a, b WHERE ${condition}
