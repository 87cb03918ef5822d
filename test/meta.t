#!/usr/bin/perl
# META.json has what version 1.0.0 of PGXN's specification asks for, and agrees with the extension.
use strict;
use warnings;
use FindBin;
use lib "$FindBin::Bin/lib";
use Client;
use JSON::PP;
use Test::More;

my $meta = decode_json(read_file('META.json'));
my $extension = $meta->{provides}{classad};
my $version = sql("SELECT default_version FROM pg_available_extensions WHERE name = 'classad'");

ok $meta->{$_}, "it has $_" for qw(name abstract maintainer license);
is $meta->{'meta-spec'}{version}, '1.0.0', 'it names the specification';
like $version, qr/\A\d+\.\d+\.\d+\z/, 'the version is a semantic one';
is $meta->{version}, $version, 'the distribution has that version';
is $extension->{version}, $version, 'and so has the extension';
ok -f $extension->{$_}, "its $_ is there" for qw(file docfile);

done_testing;
