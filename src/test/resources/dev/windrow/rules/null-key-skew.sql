-- case spark3: a left join
SELECT c.*, u.* FROM clicks c LEFT JOIN users u ON /*! NULL in 40% */c.user_id = u.id AND u.city <> 'Rome'
-- safe fix
SELECT c.*, u.* FROM clicks c LEFT JOIN users u ON c.user_id = u.id AND if(c.user_id IS NULL, pmod(hash(c.sku_id, c.channel, c.`query`), 1000), 0) = if(u.id IS NULL, -1, 0) AND u.city <> 'Rome'

-- case hive3: a right join
SELECT * FROM users RIGHT JOIN clicks ON (/*!*/users.id = clicks.user_id)
-- safe fix
SELECT * FROM users RIGHT JOIN clicks ON (users.id = clicks.user_id AND if(clicks.user_id IS NULL, pmod(hash(clicks.sku_id, clicks.channel, clicks.`query`), 1000), 0) = if(users.id IS NULL, -1, 0))

-- case spark3: a full join, with NULL keys on both sides
SELECT * FROM clicks c FULL JOIN payments p ON /*!*/c.user_id = p.user_id
-- safe fix
SELECT * FROM clicks c FULL JOIN payments p ON c.user_id = p.user_id AND if(c.user_id IS NULL, pmod(hash(c.sku_id, c.channel, c.`query`), 1000), 0) = if(p.user_id IS NULL, -1, 0)

-- case spark3: an inner join drops them
SELECT * FROM clicks c JOIN users u ON c.user_id = u.id

-- case spark3: so does the optional side
SELECT * FROM users u LEFT JOIN clicks c ON c.user_id = u.id

-- case spark3: WHERE tests the key
SELECT * FROM clicks c LEFT JOIN users u ON c.user_id = u.id WHERE c.user_id IS NOT NULL

-- case spark3: a broadcast
SELECT /*+ BROADCAST(u) */ * FROM clicks c LEFT JOIN users u ON c.user_id = u.id

-- case spark3: a second key spreads them
SELECT * FROM clicks c LEFT JOIN users u ON c.user_id = u.id AND c.query = u.city

-- case spark3: few NULLs
SELECT * FROM clicks c LEFT JOIN skus s ON c.sku_id = s.id

-- case spark3: no statistics
SELECT * FROM a LEFT JOIN b ON a.k = b.k
