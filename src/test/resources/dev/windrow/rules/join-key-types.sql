-- case spark3: a number and text
SELECT 1 FROM clicks c JOIN users u ON /*! u.id is bigint and c.query is text */c.query = u.id
-- unsafe fix
SELECT 1 FROM clicks c JOIN users u ON c.query = CAST(u.id AS STRING)

-- case hive3: through a CTE and a star, in WHERE
WITH q AS (SELECT * FROM (SELECT query AS k FROM clicks) x)
SELECT 1 FROM q, users WHERE /*! as DOUBLE */k = id
-- unsafe fix
WITH q AS (SELECT * FROM (SELECT query AS k FROM clicks) x)
SELECT 1 FROM q, users WHERE k = CAST(id AS STRING)

-- case spark4: USING
SELECT 1 FROM users JOIN /*! id is bigint on one side and string */(SELECT query AS id FROM clicks) q USING (id)

-- case spark3: numbers of two widths
SELECT 1 FROM clicks c JOIN users u ON c.sku_id = u.id

-- case spark3: a cast
SELECT 1 FROM clicks c JOIN users u ON CAST(c.query AS BIGINT) = u.id

-- case spark3: unknown types
SELECT 1 FROM clicks c JOIN unknown u ON c.query = u.id

-- case spark3: columns of one table
SELECT 1 FROM clicks WHERE query = user_id

-- case spark4: EXCEPT hides the table's column
SELECT 1 FROM (SELECT * EXCEPT (query), length(query) AS query FROM clicks) c JOIN users u ON c.query = u.id
