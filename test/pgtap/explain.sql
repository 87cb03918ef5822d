-- classad_explain and classad_fixes.
BEGIN;
SELECT no_plan();

CREATE TABLE slots AS
SELECT n AS id, format('[ Memory = %s; Site = "%s"; OpSys = "LINUX"; %s
    Wanted = isUndefined(TARGET.DESIRED_Sites) || stringListMember(Site, TARGET.DESIRED_Sites);
    Start = (Wanted && true) && TARGET.Owner != "mallory" && TARGET.ProjectName != "";
    Requirements = MY.Start && (TARGET.RequestMemory <= %1$s) ]',
    1000 * n, CASE WHEN n <= 3 THEN 'north' ELSE 'south' END,
    CASE WHEN n > 8 THEN 'HasScratch = true;' END)::classad AS ad
FROM generate_series(1, 10) n;

CREATE FUNCTION job(more classad) RETURNS classad LANGUAGE sql
RETURN '[ Owner = "ann"; ProjectName = "p"; RequestMemory = 1;
          Requirements = TARGET.Memory >= RequestMemory ]'::classad || more;
CREATE FUNCTION fixes(job classad) RETURNS text LANGUAGE sql
RETURN (SELECT string_agg(fix, '; ') FROM classad_fixes(job, 'slots'));

SELECT results_eq(
    $$SELECT concat_ws(' ', side, source, matched, only_obstacle, variants, job_attributes)
      FROM classad_explain(job('[DESIRED_Sites = "north"; RequestMemory = 2500]'), 'slots')$$,
    ARRAY['job Requirements 8 0 1 ' || '[RequestMemory = 2500]'::classad::text,
          'slot Wanted 3 7 1 ' || '[DESIRED_Sites = "north"]'::classad::text,
          'slot Start 10 0 1 ' || '[Owner = "ann"]'::classad::text,
          'slot Start 10 0 1 ' || '[ProjectName = "p"]'::classad::text,
          'slot Requirements 8 0 10 ' || '[RequestMemory = 2500]'::classad::text],
    'splits through references, and joins clauses that differ only in literals');

SELECT is((SELECT concat_ws(' ', undefined, lacking, errors)
           FROM classad_explain(job(ad::classad), 'slots') WHERE side = 'job'), wanted, ad)
FROM (VALUES ('[Requirements = HasScratch]', '8 {HasScratch} 0'),
             ('[Requirements = isUndefined(A) ? Need > 1 : B; Need = 2 * TARGET.C]', '10 {C} 0'),
             ('[Requirements = ifThenElse(false, A, B)]', '10 {B} 0'),
             ('[Requirements = Site > 3]', '0 10'),
             ('[Requirements = A; A = true && A]', '0 10')) t (ad, wanted);
SELECT is((SELECT lacking FROM classad_explain('[]', 'slots') WHERE side = 'job'), '{Requirements}',
          'a job without Requirements');
SELECT is((SELECT matched FROM classad_explain(
              (SELECT '[Requirements = a0; a40 = true;'
                      || string_agg(format('a%s = a%s && a%2$s', n, n + 1), ';') || ']'
               FROM generate_series(0, 39) n)::classad, 'SELECT * FROM slots LIMIT 1')
           WHERE side = 'job' ORDER BY 1 LIMIT 1), 0::bigint, 'references that fan out end');
SELECT is((SELECT slots FROM classad_explain(job('[]'), 'SELECT * FROM slots LIMIT 0')), 0::bigint,
          'no slots');
SELECT throws_ok($$SELECT classad_explain('[]', 'DELETE FROM slots')$$, '22023');

SELECT is(fixes(job(ad::classad)), wanted, ad) FROM (VALUES
    ('[]', NULL),
    ('[Owner = "mallory"]', NULL),
    ('[RequestMemory = 64000]', 'with RequestMemory of at most 10000, 1 slot matches'),
    ('[RequestMemory = MemoryUsage; MemoryUsage = ResidentSetSize_RAW / 1024; ResidentSetSize_RAW = 64000000]',
     'with RequestMemory of at most 10000, 1 slot matches'),
    ('[NumJobStarts = 3; NumTries = 2; Requirements = NumJobStarts < NumTries]',
     'with NumTries of at least 4, 10 slots match; without the clause NumJobStarts < NumTries, 10 slots match'),
    ('[DESIRED_Sites = "east"]', 'with "south" added to DESIRED_Sites, 7 slots match; '
                                 'without DESIRED_Sites, 10 slots match'),
    ('[Requirements = HasScrach =?= true]', 'with HasScrach spelt HasScratch, 2 slots match'),
    ('[Requirements = Memory < 9]', 'with Memory < 1001 in place of Memory < 9, 1 slot matches; '
                                    'without the clause Memory < 9, 10 slots match'),
    ('[Requirements = OpSys == "L"]', 'with OpSys == "LINUX" in place of OpSys == "L", 10 slots match; '
                                      'without the clause OpSys == "L", 10 slots match'),
    ('[RequestMemory = 5000; DESIRED_Sites = "east"; Requirements = HasVM]',
     'without the clause HasVM and with "south" added to DESIRED_Sites, 6 slots match')
) t (ad, wanted);
SELECT is(fixes(job('[]') - 'ProjectName'::text), 'with ProjectName set to a string, 10 slots match',
          'an attribute that the slots want');
SELECT is(fixes(job('[ProjetName = "p"]') - 'ProjectName'::text),
          'with ProjetName spelt ProjectName, 10 slots match', 'which the job has misspelt');

SELECT * FROM finish();
ROLLBACK;
