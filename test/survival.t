#!/usr/bin/perl
# A pool in use comes through pg_dump and binary COPY. scripts/test-upgrade does so for pg_upgrade.
use strict;
use warnings;
use FindBin;
use lib "$FindBin::Bin/lib";
use Client;
use Test::More;

sub sql_in {
    my ($database, $script) = @_;
    local $ENV{PGDATABASE} = $database;
    return sql($script);
}

sub succeeds {
    is_deeply [ @{ finish(start(@_)) }{qw(status err)} ], [ 0, '' ], "@_[0, 1] succeeds";
}

my ($fill, $carry_on) = map { read_file("$FindBin::Bin/survival/$_.sql") } qw(fill carry_on);
sql("CREATE DATABASE $_") for qw(original restored);
sql_in('original', $fill);

my $dump = write_file('dump', '');
succeeds('pg_dump', '-Fc', '-f', $dump, 'original');
succeeds('pg_restore', '-j4', '-d', 'restored', $dump);
is_deeply [ split /\n/, sql_in('restored', $carry_on) ], [ split /\n/, sql_in('original', $carry_on) ],
  'the restored pool has the same rows, indexes and rights, and carries on in the same way';

for my $table (qw(oddities classad_pool.slots classad_pool.claims classad_pool.history)) {
    my $file = write_file('binary', '');
    my $rows = 'SELECT r::text FROM %s r ORDER BY 1';
    is sql_in('restored', <<~SQL), sql_in('original', sprintf $rows, $table), "binary COPY of $table";
        \\connect original
        \\copy $table TO '$file' (FORMAT binary)
        \\connect restored
        CREATE TEMP TABLE copied (LIKE $table INCLUDING GENERATED);
        \\copy copied FROM '$file' (FORMAT binary)
        @{[ sprintf $rows, 'copied' ]}
        SQL
}

done_testing;
