-- case spark3: an inner join moves up past a left join
SELECT *
FROM clicks c
JOIN users u ON c.user_id = u.id
LEFT JOIN skus s ON c.sku_id = s.id
-- what they paid
JOIN /*! same key as users */payments p ON u.id = p.user_id AND p.paid > 0
WHERE c.dwell > 0
-- safe fix
SELECT c.*, u.*, s.*, p.*
FROM clicks c
JOIN users u ON c.user_id = u.id
-- what they paid
JOIN payments p ON u.id = p.user_id AND p.paid > 0
LEFT JOIN skus s ON c.sku_id = s.id
WHERE c.dwell > 0

-- case hive3: left joins, without statistics
SELECT c.query, u.city, s.brand, p.paid FROM (SELECT * FROM clicks) c
LEFT JOIN (SELECT * FROM users) u ON c.user_id = u.id
LEFT JOIN (SELECT * FROM skus) s ON c.sku_id = s.id
LEFT JOIN /*!*/(SELECT * FROM payments) p ON c.user_id = p.user_id
-- safe fix
SELECT c.query, u.city, s.brand, p.paid FROM (SELECT * FROM clicks) c
LEFT JOIN (SELECT * FROM users) u ON c.user_id = u.id
LEFT JOIN (SELECT * FROM payments) p ON c.user_id = p.user_id
LEFT JOIN (SELECT * FROM skus) s ON c.sku_id = s.id

-- case spark3: side by side already
SELECT 1 FROM clicks c JOIN users u ON c.user_id = u.id JOIN payments p ON u.id = p.user_id JOIN skus s ON c.sku_id = s.id

-- case spark3: the late join needs the table between
SELECT 1 FROM clicks c JOIN users u ON c.user_id = u.id JOIN skus s ON c.sku_id = s.id JOIN payments p ON c.user_id = p.user_id AND s.id > p.paid

-- case spark3: the key of an optional side is another key
SELECT 1 FROM clicks c LEFT JOIN users u ON c.user_id = u.id JOIN skus s ON c.sku_id = s.id JOIN payments p ON u.id = p.user_id

-- case spark3: a full join is not passed
SELECT 1 FROM clicks c JOIN users u ON c.user_id = u.id FULL JOIN skus s ON c.sku_id = s.id JOIN payments p ON c.user_id = p.user_id

-- case spark3: a bare name could become ambiguous
SELECT 1 FROM clicks c JOIN users u ON c.user_id = u.id JOIN skus s ON user_id = s.id JOIN payments p ON c.user_id = p.user_id

-- case spark3: a broadcast between them moves no rows
SELECT 1 FROM clicks c JOIN users u ON c.user_id = u.id JOIN channels h ON c.channel = h.name JOIN payments p ON c.user_id = p.user_id

-- case spark3: no statistics
SELECT 1 FROM a JOIN b ON a.k = b.k JOIN c ON a.j = c.j JOIN d ON a.k = d.k

-- case hive4: Hive 4 does not merge joins
SELECT 1 FROM a JOIN b ON a.k = b.k JOIN c ON a.j = c.j JOIN d ON a.k = d.k
