-- case spark3: a table just over the limit
select c.query, s.brand FROM clicks c LEFT JOIN /*! under 41 MB */skus s ON c.sku_id = s.id
-- safe fix
select /*+ BROADCAST(s) */ c.query, s.brand FROM clicks c LEFT JOIN skus s ON c.sku_id = s.id

-- case spark3: broadcasts that the script turned off
SET spark.sql.autoBroadcastJoinThreshold=-1;
SELECT /*+ COALESCE(1) */ DISTINCT query FROM /*!*/channels JOIN clicks ON channel = name
-- safe fix
SET spark.sql.autoBroadcastJoinThreshold=-1;
SELECT /*+ BROADCAST(channels) */ /*+ COALESCE(1) */ DISTINCT query FROM channels JOIN clicks ON channel = name

-- case hive3: map joins that the script turned off
SET hive.auto.convert.join=false;
SELECT 1 FROM clicks c JOIN /*! turn hive.auto.convert.join on */channels h ON c.channel = h.name

-- case hive4: Hive ignores MAPJOIN
SELECT /*+ /*! Hive ignores */MAPJOIN(h) */ c.query FROM clicks c JOIN channels h ON c.channel = h.name
-- safe fix
SELECT c.query FROM clicks c JOIN channels h ON c.channel = h.name

-- case spark3: Spark ignores STREAMTABLE
SELECT/*+ /*! Spark ignores */STREAMTABLE(c) */c.query FROM clicks c JOIN channels h ON c.channel = h.name
-- safe fix
SELECT c.query FROM clicks c JOIN channels h ON c.channel = h.name

-- case spark3: an alias hides the table's name
SELECT /*+ /*! goes by the name b */BROADCAST(b) */ 1 FROM a JOIN b x ON a.k = x.k

-- case spark3: a preserved side
SELECT /*+ /*! unmatched rows of a */BROADCAST(a) */ 1 FROM a LEFT JOIN b ON a.k = b.k

-- case spark3: Spark honours MAPJOIN
SELECT /*+ MAPJOIN(s) */ 1 FROM clicks c JOIN skus s ON c.sku_id = s.id

-- case hive2: MapReduce honours it when told to
SET hive.ignore.mapjoin.hint=false;
SELECT /*+ MAPJOIN(b) */ 1 FROM a JOIN b ON a.k = b.k

-- case spark3: under the limit
SELECT 1 FROM clicks c JOIN channels h ON c.channel = h.name

-- case spark3: under a limit that the script raised
SET spark.sql.autoBroadcastJoinThreshold = 100MB;
SELECT 1 FROM clicks c JOIN skus s ON c.sku_id = s.id

-- case spark3: the small table is preserved
SELECT 1 FROM skus s LEFT JOIN clicks c ON c.sku_id = s.id

-- case spark3: too large to copy
SELECT 1 FROM clicks c JOIN users u ON c.user_id = u.id

-- case spark3: the user asked for a shuffle
SELECT /*+ MERGE(s) */ 1 FROM clicks c JOIN skus s ON c.sku_id = s.id

-- case hive3: a hint for Spark is left alone
SELECT /*+ BROADCAST(b) */ 1 FROM a JOIN b ON a.k = b.k
