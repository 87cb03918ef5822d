-- Machine policy in the pool's configuration, the running job's ad, and owners' machines.
BEGIN;
\ir lib/policies.sql
SELECT no_plan();

CREATE FUNCTION shown(expr classad_expr) RETURNS text LANGUAGE sql
RETURN (SELECT string_agg(classad_eval(ad, expr)::text, ' ' ORDER BY name) FROM current_slots);

-- START
CALL new_pool();
CALL add_machine('a', 1, '[Start = TARGET.Site == "a" || TARGET.Site == "any"]');
CALL add_machine('b', 1, '[Start = false]');
CALL add_machine('c', 1, '[Requirements = TARGET.Site =!= "a"]');
CREATE TABLE loaded AS SELECT ad FROM slots;
CALL submit('big', '[Site = "a"; Big = true]');
SELECT is(count(*), 1::bigint, 'a knob that is not written leaves the ad alone') FROM classad_plan();
SELECT is_empty($$SELECT * FROM classad_plan('START = false')$$, 'a written START overrides it');
CALL submit('any', '[Site = "any"]', '{1,1,1}');
SELECT is_empty($$SELECT * FROM classad_plan('START = false')$$, 'even if Requirements omit Start');
SELECT is(count(*), 3::bigint, 'and may widen it') FROM classad_plan('START = true');
CALL classad_configure('START = $(START) && TARGET.Big =!= true');
SELECT is(cycle(), 'start any@a, start any@c', '$(START) narrows each slot''s own, and erases none');
SELECT bag_eq('SELECT ad FROM slots', 'TABLE loaded', 'the stored ads stay as they were loaded');
CALL classad_configure(E'START = true\nSTART = $(START) && 2 > 1');
SELECT is(shown('Start'), 'true true true', '$(START) after a value is that value');

-- RANK
CALL new_pool('RANK = $(RANK) + 10 * (TARGET.Urgent =?= true)');
CALL add_machine('a', 1, '[Rank = TARGET.Liked ? 2 : 1]');
CALL add_machine('b');
CALL submit('liked', '[Liked = true]', '{1,1}');
CALL settle();
SELECT is(shown('CurrentRank'), '2.0 0.0', '$(RANK) is the slot''s own, or 0');
CALL submit('urgent', '[Liked = false; Urgent = true]');
SELECT is(cycle(), 'evict liked@a, start urgent@a', 'and RANK preempts');
CALL classad_configure('RANK = 7 * TARGET.Liked');
SELECT is(shown('CurrentRank'), '0.0 7.0', 'a new RANK judges the jobs that already run');

-- WANT_VACATE and MAXJOBRETIREMENTTIME
CALL new_pool(E'RANK = TARGET.Urgent =?= true\nMAXJOBRETIREMENTTIME = $(HOUR)');
CALL add_machine('a', 3);
CALL submit('saves', '[Owner = "ann"; Checkpoints = true]');
CALL submit('plain', '[Owner = "ann"]');
CALL submit('modest', '[Owner = "ann"; MaxJobRetirementTime = 0]');
CALL settle();
CALL submit('urgent', '[Urgent = true]', '{1,1,1}');
CALL advance('59 minutes');
SELECT is(cycle(), 'evict modest@a, start urgent@a', 'a job keeps what retirement time it has not waived');
CALL advance('1 minute');
SELECT bag_eq($$SELECT job_id::int, vacate FROM classad_plan() WHERE action = 'evict'$$,
              'VALUES (1, true), (2, true)', 'then it goes, and by default may checkpoint');
CALL classad_configure(E'RANK = TARGET.Urgent =?= true\nWANT_VACATE = TARGET.Checkpoints');
CALL classad_negotiate();
SELECT bag_eq('SELECT job_id::int, vacate FROM decisions WHERE vacate IS NOT NULL AND job_id <> 3',
              'VALUES (1, true), (2, false)', 'WANT_VACATE is asked about the victim');

-- What slots publish
CALL new_pool($$
STARTD_ATTRS = Colour, Twice
Colour = "red"
SLOT2_Colour = "blue"
Twice = 2 * SlotID
Unlisted = 1
SLOT3_START = false
STARTD_JOB_EXPRS = Tag
STARTD_JOB_ATTRS = RequestCpus
STARTD_SLOT_ATTRS = Tag, State$$);
CALL add_machine('a', 3, '[Colour = "grey"]');
SELECT is(shown('strcat(Colour, Twice, Unlisted ?: "")'), '"red2" "blue4" "red6"',
          'STARTD_ATTRS, with its SLOTn_ values');
CALL submit('x', '[Requirements = TARGET.Colour == "blue"]');
CALL submit('y', '[Requirements = TARGET.slot2_Tag == "x" && TARGET.slot2_State == "Claimed"]', '{1,1}');
CALL settle();
SELECT is(placements(), '2@slot1@a 1@slot2@a', 'jobs match on them, and SLOTn_START holds');
SELECT is(shown('strcat(Tag, RequestCpus)'), '"y1" "x1" undefined', 'both spellings publish the job''s');
SELECT is(shown('strcat(slot1_Tag, slot3_State)'), '"yUnclaimed" "yUnclaimed" "yUnclaimed"',
          'every slot shows the others''');
CALL end_jobs('x');
SELECT is(shown('slot2_Tag'), 'undefined undefined undefined', 'until the job ends');

-- Closed scopes
CALL new_pool();
CALL add_machine('a', 2, '[Memory = 512]');
CALL submit('x');
CALL settle();
CALL submit('y', '[Secret = 1]');
SELECT is(shown('State'), '"Claimed" "Unclaimed"', 'a slot that gives no State has one');
SELECT is(count(*), 1::bigint, 'MachineSlots has the machine''s slots, as they now are')
FROM classad_plan($$START = size(MachineSlots) == 2 && \
    countMatches(State == "Claimed", MachineSlots) == 1 && \
    countMatches(Secret =!= undefined, MachineSlots) == 0$$);
SELECT is(count(*), 2::bigint, 'MyRunningJob has nothing of the slot or of the other job')
FROM classad_plan($$START = MyRunningJob.Tag == "x" && isUndefined(MyRunningJob.Memory) && \
    isUndefined(MyRunningJob.Secret)
    RANK = TARGET.Secret =?= 1$$);

-- GPU machines run anything until GPU work comes
CALL new_pool($$PREEMPTION_REQUIREMENTS = (isUndefined(MyRunningJob.NeedGpu) && TARGET.NeedGpu =?= true) || \
    ($(StateTimer) > 4 * $(HOUR) && RemoteUserPrio > 1.2 * SubmittorPrio)
    ALLOW_PSLOT_PREEMPTION = true$$);
CALL add_machine('static', 2);
CALL submit('plain', '[Owner = "ann"]');
CALL submit('old', '[Owner = "bob"; NeedGpu = true]');
CALL settle();
CALL add_partitionable('shared', 2);
CALL submit('plain', '[Owner = "ann"]');
CALL submit('old', '[Owner = "bob"; NeedGpu = true]');
CALL settle();
CALL submit('own', '[Owner = "ann"; NeedGpu = true]');
SELECT is(cycle(), '', 'priority preemption needs another submitter');
SELECT is(count(*), 2::bigint, 'which RANK does not') FROM classad_plan('RANK = TARGET.NeedGpu =?= true');
CALL end_jobs('own');
CALL submit('new', '[NeedGpu = true]', '{1,1,1,1}');
SELECT is(cycle(), 'evict plain@shared, evict plain@static, start new@shared, start new@static',
          'GPU jobs displace plain jobs, and no young GPU job');
SELECT is(cycle(), '', 'the plain jobs do not come back');
CALL advance('5 hours');
SELECT is(cycle(), 'evict old@shared, evict old@static, start new@shared, start new@static',
          'old GPU jobs yield to a better priority');

CALL new_pool('PREEMPTION_REQUIREMENTS = TARGET.NeedGpu =?= true && isUndefined(MyRunningJob.NeedGpu)');
CALL add_machine('a', 2);
CALL submit('plain', '[Owner = "bob"]', '{1,1}');
CALL submit('gpu', '[Owner = "ann"; NeedGpu = true]', '{1,1}');
CALL classad_negotiate();
SELECT is(cycle(), '', 'priority preemption needs spare share');

CALL new_pool('PREEMPTION_REQUIREMENTS = countMatches(Owner == "hog", MachineJobs) > 2');
CALL add_machine('a', 4);
CALL submit('hog', '[Owner = "hog"]', '{1,1,1,1}');
CALL settle();
CALL submit('new', '[]', '{1,1,1,1}');
SELECT is(cycle(), 'evict hog@a, evict hog@a, start new@a, start new@a',
          'PREEMPTION_REQUIREMENTS sees the cycle''s own evictions');

-- Groups own their machines
CALL new_pool($$
RANK = MY.OwnedBy =!= undefined && TARGET.Group =?= MY.OwnedBy
NEGOTIATOR_PRE_JOB_RANK = 4 * (State == "Unclaimed") + 2 * MY.Rank + isUndefined(MY.OwnedBy)
PREEMPTION_REQUIREMENTS = false$$);
CALL add_machine('owned', 3, '[OwnedBy = "g"]');
CALL add_machine('common', 2);
CALL submit('guest', '[Owner = "guest"]');
SELECT is(cycle(), 'start guest@common', 'guests go elsewhere first');
CALL submit('owner', '[Group = "g"]');
SELECT is(cycle(), 'start owner@owned', 'owners prefer their own machines');
CALL submit('visitor', '[Owner = "guest"; Requirements = TARGET.Machine == "owned"]', '{1,1}');
CALL settle();
CALL submit('owner', '[Group = "g"]');
SELECT is(cycle(), 'start owner@common', 'else take any free one');
CALL submit('owner', '[Group = "g"]', '{1,1,1}');
SELECT is(cycle(), 'evict visitor@owned, evict visitor@owned, start owner@owned, start owner@owned',
          'else evict guests from their own, whatever PREEMPTION_REQUIREMENTS says');
SELECT is(cycle(), '', 'but no fellow owner, and nobody elsewhere');

SELECT * FROM finish();
ROLLBACK;
