CREATE TEMPORARY VIEW numbers AS
SELECT id, date_add(DATE '2024-02-18', CAST(id DIV 20 AS INT)) AS d,
       pmod(hash(id, 7), 100) AS a, pmod(hash(id, 8), 100) AS b
FROM range(0, 300, 1, 1);

CREATE TABLE visits (id BIGINT, page STRING, visitor INT, site INT, seconds INT, paid DECIMAL(16,2),
                     fine DECIMAL(38,18), amount STRING, seen TIMESTAMP, tags ARRAY<STRING>,
                     device STRUCT<os: STRING, version: INT>, extra MAP<STRING, STRING>)
PARTITIONED BY (dt STRING) STORED AS PARQUET;
INSERT INTO visits
SELECT id, IF(a % 9 = 0, NULL, concat('/', a % 4)), b % 12, nullif(a % 5, 4), IF(b % 7 = 0, NULL, b - 30),
       a * 1.37, b / 7.000000000000000001BD, IF(a % 4 = 0, 'n/a', CAST(b AS STRING)),
       timestamp_micros(unix_micros(timestamp(d)) + id % 20 * 4000000001), slice(array('a', 'b'), 1, a % 3),
       named_struct('os', IF(b % 2 = 0, 'ios', 'linux'), 'version', a % 3), map('k', string(a % 2)), string(d)
FROM numbers;

CREATE TABLE lines (page STRING, seconds INT) PARTITIONED BY (dt STRING) STORED AS TEXTFILE;
INSERT INTO lines SELECT page, seconds, dt FROM visits WHERE dt >= '2024-02-27';
INSERT INTO lines SELECT 'undated', 1, CAST(NULL AS STRING);

CREATE TABLE padded (code CHAR(4), dt STRING) USING PARQUET PARTITIONED BY (dt);
INSERT INTO padded VALUES ('a', '2024-02-29'), ('a ', '2024-03-01');

CREATE TABLE sites (site INT, owner STRING) USING PARQUET;
INSERT INTO sites VALUES (0, 'x'), (1, 'x'), (1, 'y'), (2, NULL), (9, 'z');

CREATE TABLE results (page STRING, n BIGINT) PARTITIONED BY (dt STRING) STORED AS ORC;

CREATE VIEW page_days (path, day, n) AS SELECT page, dt, count(*) AS c FROM visits GROUP BY page, dt;
