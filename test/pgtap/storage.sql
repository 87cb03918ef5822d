-- Stored format 1, pinned for a little-endian machine. Users have these bytes on disk, so never
-- change them: a new format gets a new number, and this test must still pass.
\set QUIET on
BEGIN;
CREATE CAST (bytea AS classad) WITHOUT FUNCTION;
CREATE CAST (classad AS bytea) WITHOUT FUNCTION;
CREATE CAST (bytea AS classad_expr) WITHOUT FUNCTION;

CREATE TEMP TABLE pinned AS SELECT
    '{undefined, error, true, -300, 2.5, "s", absTime("2020-01-02T03:04:05+01:00"), relTime("1:00"), .a.b[c], [CPUS = (+x)], f(-y, !z, ~w) ? a ?: b : (c ? : d), a || b && c | d ^ e & f is g isnt h == i != j < k <= l > m >= n << o >> p >>> q + r - s * t / u % v}'::classad_expr AS expr,
    decode('010bb501405070825702980000000000000440a173bc954f0d5e00000000100e0000c80000000000004e401a'
        '0a0e060f02d161d162d1630c0ae3bc000e11041202d178101e0d0ed1661302d1791402d17a1502d1771804d1'
        '61d16211061904d163d1641654d1611750d162284cd1632948d1642a44d1651e401d0c1c081b04d166d167d1'
        '68d1692230210c20081f04d16ad16bd16cd16d2d202c082b04d16ed16fd17024142304d171d172270c260825'
        '04d173d174d175d176', 'hex') AS expr_bytes,
    '[Absent = 1; CPUS = 4; Memory = 2048; WorkHours = "never"; Site_a = 1; Site_b = 2; Requirements = TARGET.RequestMemory <= Memory && TARGET.Owner != "a name that is long enough"]'::classad AS small,
    decode('010000000200020003000400040004000d000000030000002000000055000000550000000dbcf5f000000006'
        '536974655f61810205016281040009576f726b486f757273a56e657665721733200b0e06e29804e2e903e2f5'
        '021e240e06e29804e26f03061a61206e616d652074686174206973206c6f6e6720656e6f75676881023d0481'
        '0e81088200103e006574697300000000', 'hex') AS small_bytes,
    (SELECT format('[%s Cmd = "%s"]', string_agg(format('JobStartDate_%s = %s;', n, n % 3), ''), repeat('ab', 400)) FROM generate_series(1, 30) n)::classad AS packed,
    decode('01010000010001000100010001000100020000001e000000a6000000a6000000c903000090000024000e071a'
        'fb64446174655f3181020e013081020e013181040e0132800e013381020e013481040e0135800e013681020e'
        '013781040e0138800e013981020d013281040e013081040e0131800e013281020e013381040e0134800e0135'
        '81020e013681040e0137800e013881020e013981040d0133800e0130807d00ff103481020d013581040d0136'
        '800d013781020d013881040d01398006a00661620200ffffff095062616261623f0073626f6a000000007362'
        '6f6a7d000000', 'hex') AS packed_bytes,
    (SELECT format('[Cpus = 4; Memory = 8; Start = true; %s Cmd = "%s"]', string_agg(format('N%s = "%s";', n, md5(n::text)), ''), repeat('ab', 200)) FROM generate_series(1, 15) n)::classad AS masked,
    decode('01050000020002000300030004000400070000000f0000002c0200002c020000bf03000090bcd7440000ea83'
        'b559b97b79af2cd8f7ca11925a0e0c4cbe4d4e5494e96cc219998685e848500d421aa8552d23478abcfa68dc'
        '6cd1a000304f2662bc639a8167cef9f882c68869fa4abd22c5ebe3eedb9d06f31a2ce6653558ce0f53fe9eb4'
        '49c4d58dfa0b707bad46594de83116ab22971c9a3e9209213e14dc20724370a295c4f6ff4387520b94166822'
        '98b443d85dc13deed67cb60ce514a23e298f94b3d0c27ba23669884e794506ccefcbfc9d07c1c010f4fc8110'
        'd45bc8d6cc509b939a88505031d43918660f7c81594111a2a9dfe43ec1720523ba5af6e0e99929f010de7c36'
        '772a023b466902ff4ecc4fe8dcd98d20b7eced3633584f8e814999b42bda4c0f8da28498a10edbd64056cb7b'
        'd6e182496632bac11c5f389df19597401fd02628ab0f3fd8a55df6f467ef2a5338d7eb103d4f35c73d0721e9'
        '10227f069781ce67ce8a3bbadf5a864eda3016625ed00fcf7b94e1e483601c7471f2a464ab86d7dcb15083a9'
        '2405ac54a4f6f77353be62e8955aeef39e6f3c6b4c0df176f1fda2e602cb36a2763be32efd2d280fb8e95ef1'
        'e2d11ddae66dc30b6cb6750c45eeacb8722579815d6d5e0345f00d19d7e1189dd53ee59e663bef43ddcda013'
        '2ebaa2c210f8cea194604b3a625cf32885e233f2f2bdb2f91b60f76cfc17df2211b01de3347764f08d610732'
        '39b22e0b2ab7d51c5f3713b06135c4cd9e8e223caee76608ebbc33e5d96320df701e59cb57d0d3584bea4b4c'
        '1d64b4b8e70da690faab7233de62cc10222e99adc695ddda3ef8d92c1975d5f9ab2c10a300e5e81a879c495d'
        'f81e623f0081088110700000316e00000000', 'hex') AS masked_bytes;

SELECT plan(10);
SELECT is(expr_bytes::classad_expr::text, expr::text, 'every kind of node') FROM pinned;
SELECT is(small_bytes::classad::text, small::text, 'an ad') FROM pinned;
SELECT is(small::bytea, small_bytes, 'and it is still written that way') FROM pinned;
SELECT is(packed_bytes::classad::text, packed::text, 'a packed ad') FROM pinned;
SELECT is(packed_bytes::classad ->> 'jobstartdate_29', '2', 'and a search in it') FROM pinned;
SELECT is(masked_bytes::classad::text, masked::text, 'a masked ad') FROM pinned;
SELECT is(classad_text(masked_bytes::classad, 'strcat(Memory, Start, N15)'), '8true' || md5('15'),
          'and searches in it') FROM pinned;
SELECT is(get_byte(masked::bytea, 1), 5, 'which is still written with a mask') FROM pinned;
SELECT is(classad_hash(small), 654388251, 'a hash, as in users'' indexes') FROM pinned;
SELECT throws_like($$SELECT set_byte(small_bytes, 0, 2)::classad::text FROM pinned$$,
                   '%format version 2%', 'a later format is refused');
SELECT finish();
ROLLBACK;
