-- case spark3: ON tests the preserved side
SELECT 1 FROM clicks c LEFT JOIN users u ON c.user_id = u.id AND /*! removes no rows of clicks */c.dt = '${today}'
WHERE c.dwell > 5 OR c.amount > 5
-- unsafe fix
SELECT 1 FROM clicks c LEFT JOIN users u ON c.user_id = u.id
WHERE (c.dwell > 5 OR c.amount > 5) AND c.dt = '${today}'

-- case hive3: a full join has no fix
SELECT 1 FROM clicks c FULL JOIN users u ON c.user_id = u.id AND /*! filter in a subquery */c.dt = '${today}'

-- case spark3: WHERE tolerates the optional side's NULLs
SELECT 1 FROM users u LEFT JOIN clicks c ON c.user_id = u.id WHERE /*! every partition of clicks */c.dt = '${today}' OR c.dt IS NULL
-- unsafe fix
SELECT 1 FROM users u LEFT JOIN clicks c ON c.user_id = u.id AND c.dt = '${today}'

-- case spark3: above an analytic function
SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY user_id ORDER BY dwell) AS n FROM clicks) t
WHERE n = 1 AND /*! cannot pass row_number() */dt = '${today}'
-- unsafe fix
SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY user_id ORDER BY dwell) AS n FROM clicks
WHERE dt = '${today}') t
WHERE n = 1 AND dt = '${today}'

-- case spark3: above rand()
SELECT * FROM (SELECT c.dt AS day, rand() AS r FROM clicks c) t WHERE /*! cannot pass rand() */t.day >= '${today}'
-- unsafe fix
SELECT * FROM (SELECT c.dt AS day, rand() AS r FROM clicks c
WHERE c.dt >= '${today}') t WHERE t.day >= '${today}'

-- case spark3: HAVING tests a key of grouping sets
SELECT channel, query, count(*) AS n FROM clicks WHERE (dwell > 5 OR dwell IS NULL)
GROUP BY channel, query WITH CUBE HAVING /*! repeat it in WHERE */channel IN ('app', 'web') AND count(*) > 0
-- safe fix
SELECT channel, query, count(*) AS n FROM clicks WHERE (dwell > 5 OR dwell IS NULL) AND channel IN ('app', 'web')
GROUP BY channel, query WITH CUBE HAVING channel IN ('app', 'web') AND count(*) > 0

-- case hive4: Hive would show the key in the totals
SELECT channel, query, count(*) FROM clicks GROUP BY channel, query WITH CUBE HAVING channel = 'app'

-- case spark3: HAVING that keeps the totals
SELECT channel, count(*) FROM clicks GROUP BY channel WITH ROLLUP HAVING channel IS NULL AND 'a' IN (channel, 'a')

-- case spark3: HAVING may mean an alias
SELECT nvl(channel, 'all') AS channel, count(*) FROM clicks GROUP BY channel WITH ROLLUP HAVING channel = 'all'

-- case spark3: the engine pushes HAVING below a plain GROUP BY
SELECT channel, count(*) FROM clicks GROUP BY channel HAVING channel = 'app'

-- case spark3: the engine pushes it through an inner join and a subquery
SELECT * FROM (SELECT c.* FROM clicks c JOIN users u ON c.user_id = u.id AND c.dwell > 5) t WHERE dt = '${today}'

-- case spark3: ON tests the optional side
SELECT 1 FROM users u LEFT JOIN clicks c ON c.user_id = u.id AND c.dt = '${today}'

-- case spark3: WHERE tests the column too
SELECT 1 FROM clicks c LEFT JOIN users u ON c.user_id = u.id AND c.dt = '${today}' WHERE c.dt >= '${yesterday}'

-- case spark3: a column chooses among joins
SELECT 1 FROM a LEFT JOIN b ON a.k = b.k AND a.kind = 1 LEFT JOIN c ON a.k = c.k AND a.kind = 2

-- case spark3: the analytic function is partitioned by the column
SELECT * FROM (SELECT *, rank() OVER (PARTITION BY dt ORDER BY dwell) AS n FROM clicks) t WHERE dt = '${today}'

-- case spark3: the subquery has its own range
SELECT * FROM (SELECT *, lag(dwell) OVER (ORDER BY dt) AS n FROM clicks WHERE dt >= '${yesterday}') t WHERE dt = '${today}'

-- case spark3: a history table closes only its open rows
SELECT h.id, if(n.id IS NULL, h.last_day, '${yesterday}') FROM history h LEFT JOIN news n ON h.id = n.id AND h.last_day = '9999-12-31'
