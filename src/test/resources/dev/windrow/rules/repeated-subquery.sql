-- case spark3: in several statements, reported once
SELECT * FROM (/*! at line 2 */SELECT k, count(*) AS n FROM (SELECT DISTINCT k, j FROM a) d GROUP BY k) t WHERE n = 1;
WITH t AS (select k, COUNT(*) as n from (select distinct k, j from a) d group by k) SELECT max(n) FROM t

-- case hive2: a CTE that is read twice
WITH t AS (/*! 2 times */SELECT k, count(*) AS n FROM a GROUP BY k)
SELECT 1 FROM t x JOIN t y ON x.n = y.k
-- unsafe fix
CREATE TEMPORARY TABLE wr_shared_1 AS
SELECT k, count(*) AS n FROM a GROUP BY k;

WITH t AS (SELECT * FROM wr_shared_1)
SELECT 1 FROM t x JOIN t y ON x.n = y.k

-- case spark3: a view that two statements read
CREATE TEMPORARY VIEW v AS /*! 2 statements */SELECT k, count(*) AS n FROM a GROUP BY k;
SELECT min(n) FROM v;
SELECT max(n) FROM v
-- unsafe fix
CREATE TEMPORARY VIEW v AS SELECT k, count(*) AS n FROM a GROUP BY k;
CACHE TABLE v;
SELECT min(n) FROM v;
SELECT max(n) FROM v

-- case spark3: Spark shares work within a statement
WITH t AS (SELECT k, count(*) AS n FROM a GROUP BY k) SELECT 1 FROM t x JOIN t y ON x.n = y.k

-- case hive2: a multi-insert reads its source once
FROM (SELECT k, count(*) AS n FROM a GROUP BY k) t INSERT INTO b SELECT k INSERT INTO c SELECT n

-- case hive2: only a filter
WITH t AS (SELECT k FROM a WHERE j = 1) SELECT 1 FROM t x JOIN t y ON x.k = y.k

-- case spark3: the table changes in between
SELECT * FROM (SELECT DISTINCT k FROM a) t;
TRUNCATE TABLE a;
SELECT * FROM (SELECT DISTINCT k FROM a) t

-- case spark3: two variables
SELECT * FROM (SELECT DISTINCT k FROM a WHERE dt = '${today}') t;
SELECT * FROM (SELECT DISTINCT k FROM a WHERE dt = '${yesterday}') t

-- case spark3: one text over different CTEs
WITH s AS (SELECT k FROM a) SELECT * FROM (SELECT DISTINCT k FROM s) t;
WITH s AS (SELECT k FROM b) SELECT * FROM (SELECT DISTINCT k FROM s) t

-- case spark3: random rows
SELECT * FROM (SELECT DISTINCT k FROM a WHERE rand() < 0.1) t;
SELECT * FROM (SELECT DISTINCT k FROM a WHERE rand() < 0.1) t

-- case spark3: a preview of an INSERT
SELECT * FROM (SELECT DISTINCT k FROM a) t;
INSERT INTO b SELECT * FROM (SELECT DISTINCT k FROM a) t
