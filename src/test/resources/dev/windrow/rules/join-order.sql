-- case hive2: the columns keep their order
SELECT * FROM /*! streams only the last */clicks c -- the large one
JOIN users ON c.user_id = users.id AND (c.dwell > 5 OR users.city = 'Oslo')
-- safe fix
SELECT c.*, users.* FROM users -- the large one
JOIN clicks c ON c.user_id = users.id AND (c.dwell > 5 OR users.city = 'Oslo')

-- case hive2: the other tables are joined through the shared key
SELECT c.query, u.city, p.paid FROM /*!*/clicks c JOIN users u ON c.user_id = u.id JOIN payments p ON c.user_id = p.user_id
-- safe fix
SELECT c.query, u.city, p.paid FROM users u JOIN payments p ON u.id = p.user_id JOIN clicks c ON c.user_id = u.id AND c.user_id = p.user_id

-- case hive2: the largest is last
SELECT * FROM users u JOIN clicks c ON c.user_id = u.id

-- case hive2: the others would have no key between them
SELECT * FROM clicks c JOIN users u ON c.user_id = u.id JOIN skus s ON c.sku_id = s.id

-- case hive2: a map join
SELECT * FROM clicks c JOIN channels h ON c.channel = h.name

-- case hive2: an outer join
SELECT * FROM clicks c LEFT JOIN users u ON c.user_id = u.id

-- case hive2: USING puts its column first
SELECT * FROM clicks c JOIN payments p USING (user_id)

-- case hive2: a hint has chosen
SELECT /*+ STREAMTABLE(c) */ * FROM clicks c JOIN users u ON c.user_id = u.id

-- case hive2: no statistics
SELECT * FROM clicks c JOIN unknown u ON c.user_id = u.id

-- case spark3: Spark chooses for itself
SELECT * FROM clicks c JOIN users u ON c.user_id = u.id
