-- Rules of the cycle that no recorded case shows, and hand-written ads that leave things out.
BEGIN;
\ir lib/pool.sql
SELECT no_plan();

CREATE PROCEDURE pool_of(config text, slot_ads text, job_ads text) LANGUAGE sql AS $$
    CALL empty_pool();
    CALL classad_configure(config);
    INSERT INTO slots (ad) SELECT classad_read(slot_ads);
    INSERT INTO jobs (ad) SELECT classad_read(job_ads) $$;

-- The starts in order, such as "1@a 2@b".
CREATE FUNCTION starts(config text DEFAULT '') RETURNS text LANGUAGE sql
RETURN (SELECT coalesce(string_agg(concat(job_id, '@', s.name), ' ' ORDER BY ordinality), '')
        FROM classad_plan(config) WITH ORDINALITY JOIN slots s ON s.id = slot_id
        WHERE action = 'start');

CALL pool_of('NEGOTIATOR_PRE_JOB_RANK = Order', '
    [Name = "s"; Order = 3; Requirements = true]
    [Name = "p"; Order = 2; PartitionableSlot = true; Cpus = 4; MachineResources = "Cpus";
     ConsumptionCpus = 1; Requirements = true]
    [Name = "t"; Order = 1; Requirements = true]', repeat('[Owner = "ann"]', 3));
SELECT is(starts(), '1@s 2@p 3@t', 'like jobs spread, though a static slot has other resources');

CALL pool_of('', '
    [Name = "a"; Cards = {card1}; card1 = [Speed = 1]; Requirements = true]
    [Name = "b"; Cards = {card2}; card2 = [Speed = 1]; Requirements = true]',
    replace('[Owner = "ann"; ClusterId = 1; @] [Owner = "ann"; ClusterId = 2; card2 = [Speed = 9]; @]',
            '@', 'Requirements = countMatches(Speed > 5, TARGET.Cards) > 0'));
SELECT is(starts(), '2@b', 'a job that has a name which the one before lacked is not taken for its like');

CALL pool_of('', '
    [Name = "a"; Requirements = TARGET[TARGET.Key] == 1] [Name = "b"; Requirements = TARGET[TARGET.Key] == 1]
    [Name = "c"; Requirements = TARGET[TARGET.Key] == 1] [Name = "d"; Requirements = TARGET[TARGET.Key] == 2]',
    regexp_replace('311231', '.', '[Owner = "ann"; Key = "Hidden"; Hidden = \&]', 'g'));
SELECT is(starts(), '2@a 3@b 4@d 6@c', 'jobs differ in an attribute that only a computed name reads');

CALL pool_of('PREEMPTION_REQUIREMENTS = true', '
    [Name = "a"; State = "Claimed"; RemoteUser = "bob"; Rank = TARGET.Department == "physics"]
    [Name = "b"; State = "Claimed"; RemoteUser = "bob"]
    [Name = "c"; Requirements = false; Cpus = 10]', repeat('[Owner = "ann"]', 2));
SELECT is(starts(), '1@b', 'an undefined Rank preempts nothing, and a missing one is 0');
SELECT is(array_agg(DISTINCT slot_id), '{2}', 'so say the candidates') FROM preemption_candidates;
SELECT is(array_agg(reason), '{busy}', 'and the reasons') FROM classad_idle_reasons();

CALL pool_of('NEGOTIATOR_SLOT_CONSTRAINT = Name != "excluded"', '
    [Name = "offline"; Cpus = 1; Offline = true]
    [Name = "drained"; Cpus = 1; State = "Drained"; Activity = "Idle"; PartitionableSlot = true]
    [Name = "excluded"; Cpus = 1]
    [Name = "owned"; Cpus = 1; State = "Owner"; Start = false]
    [Name = "backfill"; Cpus = 1; State = "Drained"; Activity = "Retiring"]
    [Name = "lent"; Cpus = 1; State = "Owner"]', repeat('[Owner = "ann"]', 6));
SELECT is(starts(), '1@backfill 2@lent', 'no job starts on a slot that is offline or has drained');
SELECT bag_eq($$SELECT name FROM slot_sizes WHERE state = 'free'$$, ARRAY['backfill', 'lent'],
              'and the reports agree');
CALL classad_negotiate();
UPDATE slots SET ad = ad || '[State = "Drained"; Activity = "Idle"]';
UPDATE jobs SET ad = ad || '[Urgent = true]' WHERE id = 6;
SELECT is(starts('RANK = TARGET.Urgent =?= true'), '', 'nor by preemption, once it has');
SELECT is(reason, 'no match', 'as classad_why says') FROM classad_why(6) WHERE part = 'cause';

CREATE FUNCTION fill(cpus text, request text, jobs int) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    CALL pool_of('', format('[Name = "p"; PartitionableSlot = true; Cpus = %s]', cpus),
                 repeat(format('[RequestCpus = %s]', request), jobs + 1));
    CALL classad_negotiate();
    RETURN (SELECT count(*) FROM claims) || ' ' || (SELECT ad ->> 'Cpus' FROM current_slots WHERE name = 'p');
END $$;
SELECT is(fill(cpus, request, jobs), jobs || ' 0', format('%s holds %s of %s', cpus, jobs, request))
FROM (VALUES ('1', '0.1', 10), ('0.3', '0.1', 3), ('3', '0.1', 30), ('7', '0.7', 10), ('11', '0.05', 220))
    AS fractions (cpus, request, jobs);
SELECT alike(fill('2', '2.0 / 3', 3), '3 %', 'and thirds fit');

CALL pool_of('GROUP_NAMES = a, a.x, b
              GROUP_QUOTA_a.x = 1
              GROUP_QUOTA_b = 1
              GROUP_ACCEPT_SURPLUS = true', '[Name = "s"]',
             '[AccountingGroup = "a.x.ann"] [AccountingGroup = "b.bob"]');
SELECT is(starts(), '2@s', 'a subgroup has no quota if its parent has none');
SELECT is(starts('GROUP_QUOTA_a = 1'), '1@s', 'and has one otherwise');

CALL pool_of('ALLOW_PSLOT_PREEMPTION = true', '
    [Name = "p"; PartitionableSlot = true; Cpus = 0; Rank = 1]
    [Name = "p_2"; DynamicSlot = true; PslotRollupInformation = true; Cpus = 1; State = "Claimed";
     RemoteUser = "bob"]
    [Name = "p_1"; DynamicSlot = true; PslotRollupInformation = true; Cpus = 1; State = "Claimed";
     RemoteUser = "cy"]', '[Owner = "ann"]');
SELECT is(array_agg(submitter), '{cy}', 'of equal children, the first by number is taken')
FROM classad_plan() WHERE action = 'evict';

UPDATE slots SET ad = ad - 'Rank';
SELECT is(starts('PREEMPTION_REQUIREMENTS = true'), '1@p', 'a child is taken by priority');
SELECT is(starts('PREEMPTION_REQUIREMENTS ='), '', 'but not if the knob is empty');
UPDATE slots SET ad = ad || '[CurrentRank = -1]' WHERE name = 'p_2';
SELECT is(starts('ALLOW_PSLOT_PREEMPTION = false'), '1@p', 'a child without a Rank yields a negative one');

CALL pool_of('', '[Name = "p"; PartitionableSlot = true; Cpus = 4; GPUs = 1; Fpgas = 1;
                   MachineResources = "Cpus Fpgas"; AssignedGPUs = "GPU-a"]',
             repeat('[RequestGPUs = 1]', 2) || repeat('[RequestFpgas = 1]', 2));
SELECT is(starts(), '1@p 3@p', 'GPUs run out even if MachineResources omits them');

CALL classad_negotiate();
SELECT is(array_agg(name), '{p}', 'a child does not inherit its parent''s devices')
FROM current_slots WHERE ad -> 'AssignedGPUs' IS NOT NULL;

CALL pool_of('', '[Name = "s"; Cpus = 2]', '[Owner = "ann"; RequestCpus = 2]');
CALL classad_negotiate();
UPDATE slots SET ad = ad || '[PartitionableSlot = true; Cpus = 3]';
INSERT INTO jobs (ad) VALUES ('[Owner = "bob"]'), ('[Owner = "cy"]');
SELECT is(starts(), '2@s', 'a slot that becomes partitionable offers only what its job leaves');

CALL pool_of('DETECTED_CPUS_LIMIT = $(DETECTED_CORES)
              CORE_LIMIT = $(DETECTED_CORES)
              SIZE_LIMIT = 10 GB
              EMPTY_LIMIT =', '[Name = "a"] [Name = "b"]',
             '[ConcurrencyLimits = "size"] [ConcurrencyLimits = "empty"]');
SELECT is(starts(), '2@a', 'a _LIMIT that is no number stops only the jobs that name it');
SELECT throws_like($$SELECT starts(E'PREEMPTION_RANK = (\nSIZE_LIMIT = (')$$, '%PREEMPTION_RANK%',
                   'and hides no other fault');

CALL pool_of('', '[Name = "s"; SlotWeight = 1e308]', '[Owner = "ann"]');
CALL classad_negotiate();
CALL advance('1 hour');
SELECT lives_ok('CALL classad_negotiate()', 'a huge weight does not stop the cycles');

CALL pool_of('', '[Name = "a"] [Name = "b"] [Name = "c"] [Name = "d"] [Name = "e"]',
             '[Owner = "ann"]' || repeat('[Owner = "bob"] [Owner = "cy"]', 2));
INSERT INTO submitters (name, ceiling) VALUES ('ann', 1);
SELECT is(starts(), '1@a 2@b 3@c', 'who reaches the ceiling with the last job keeps a share');

CALL pool_of('GROUP_NAMES = a, b
              GROUP_QUOTA_a = 2
              GROUP_QUOTA_b = 1
              GROUP_ACCEPT_SURPLUS = true', '',
             repeat('[AccountingGroup = "a.ann"]', 7) || repeat('[AccountingGroup = "b.bob"]', 12));
INSERT INTO slots (ad) SELECT classad_build_object('Name', n::text) FROM generate_series(1, 11) n;
SELECT is(count(*), 11::bigint, 'rounding in a surplus loses no slot') FROM classad_plan();

CALL pool_of('GROUP_NAMES = a
              GROUP_QUOTA_a = 1
              PREEMPTION_REQUIREMENTS = RemoteGroupResourcesInUse > RemoteGroupQuota',
             '[Name = "s"; State = "Claimed"; RemoteUser = "bob"]', '[AccountingGroup = "a.ann"]');
SELECT is(starts(), '1@s', 'the root has the quota that the groups leave');
SELECT is(starts('GROUP_AUTOREGROUP = true'), '', 'or under autoregroup, the whole pool');

CALL pool_of('', '[Name = "s"; PartitionableSlot = true; Cpus = 2; Rank = TARGET.RequestCpus]',
             repeat('[Owner = "ann"]', 2));
CALL classad_negotiate();
UPDATE slots SET ad = ad - 'PartitionableSlot';
INSERT INTO jobs (ad) VALUES ('[Owner = "bob"; RequestCpus = 2]');
SELECT is(starts(), '', 'a slot that becomes static is not handed out over several jobs');
CALL classad_finish(1);
SELECT is(starts(), '3@s', 'but the last of them can be preempted');

SELECT finish();
ROLLBACK;
