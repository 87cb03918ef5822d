#!/usr/bin/perl
# Runs the manual's SQL, a page at a time in an empty database that has the extension. A ```text
# block right after a ```sql block is what psql must print for it, errors and notices included.
# To run some pages only: PAGES="README.md docs/sql.md" scripts/test test/docs.t
use strict;
use warnings;
use FindBin;
use lib "$FindBin::Bin/lib";
use Client;
use Test::More;

my $MARK = '-- next example --';

sub examples_in {
    my $page = read_file($_[0]);
    my @examples;
    while ($page =~ /^```sql\n(.*?)^```\n(?:\n*^```text\n(.*?)^```$)?/msg) {
        push @examples, { sql => $1, output => $2 };
    }
    return @examples;
}

sub tidy {
    my ($text) = @_;
    $text =~ s/^psql:\S+ //mg;
    $text =~ s/ +$//mg;
    $text =~ s/\n{2,}/\n/g;
    return $text =~ s/\A\n|\n\z//gr;
}

my @pages = split ' ', $ENV{PAGES} // join ' ', glob 'README.md docs/*.md docs/*/*.md';
for my $page (@pages) {
    my @examples = examples_in($page) or next;
    my $script = join "\\echo '$MARK'\n", map { $_->{sql} } @examples;
    sql('SET client_min_messages = warning; DROP DATABASE IF EXISTS manual; CREATE DATABASE manual');
    local $ENV{PGDATABASE} = 'manual';
    sql('CREATE EXTENSION classad') unless $script =~ /^CREATE EXTENSION classad;/m;

    my @printed = split /^\Q$MARK\E\n/m, finish(start('sh', '-c', 'psql -Xq 2>&1'), $script)->{out}, -1;
    while (my ($number, $example) = each @examples) {
        my $name = "$page: " . ($example->{sql} =~ s/\n.*//sr);
        my $printed = tidy($printed[$number] // '');
        if (defined $example->{output}) {
            is $printed, tidy($example->{output}), $name;
        } else {
            unlike $printed, qr/^(ERROR|FATAL):/m, $name;
        }
    }
}

for my $page (@pages) {
    my $folder = $page =~ s{[^/]*\z}{}r;
    my @broken = grep { !-e "$folder$_" } read_file($page) =~ /\]\((?!https?:)([^)#\s]+)/g;
    is "@broken", '', "$page: links lead to files";
}

done_testing;
