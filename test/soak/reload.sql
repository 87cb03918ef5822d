-- A worker goes with its jobs still running; then every slot is advertised anew.
\set slot random(1, 100)
\set version random(1, 1000000)
DELETE FROM classad_pool.slots WHERE name = 'slot' || :slot;
SELECT FROM classad_load('slots', slot_dump(:version));
