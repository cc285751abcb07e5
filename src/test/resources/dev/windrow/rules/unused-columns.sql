-- case spark3: a table that one script creates and reads
CREATE TABLE recent AS SELECT /*! use 2: user_id, channel */c.* FROM clicks c WHERE dwell > 0;
SELECT channel, count(*) FROM recent JOIN payments USING (user_id) GROUP BY channel
-- unsafe fix
CREATE TABLE recent AS SELECT c.user_id, c.channel FROM clicks c WHERE dwell > 0;
SELECT channel, count(*) FROM recent JOIN payments USING (user_id) GROUP BY channel

-- case hive3: an INSERT has no fix
INSERT OVERWRITE TABLE tmp_clicks SELECT /*! use 1 */* FROM clicks;
SELECT max(dwell) FROM tmp_clicks

-- case spark3: a reader takes all
CREATE TABLE recent AS SELECT * FROM clicks;
SELECT channel FROM recent;
INSERT INTO archive SELECT r.* FROM recent r

-- case spark3: a reader that cannot be looked into
CREATE TABLE recent AS SELECT * FROM clicks;
SELECT channel FROM recent UNION ALL TABLE recent

-- case spark3: most columns are read
CREATE TABLE recent AS SELECT * FROM users;
SELECT id, city FROM recent

-- case spark3: no reader, so a product
CREATE TABLE tmp_export AS SELECT * FROM clicks

-- case spark3: unknown columns
CREATE TABLE recent AS SELECT * FROM unknown;
SELECT a FROM recent

-- case spark3: the engine prunes a view
CREATE TEMPORARY VIEW recent AS SELECT * FROM clicks;
SELECT channel FROM recent
