# Runs pg_classad and psql for the tests of the client, each test in a database of its own.
package Client;

use strict;
use warnings;
use Exporter 'import';
use File::Temp qw(tempdir);
use IO::Handle;
use Test::More;
use Time::HiRes qw(sleep);

our @EXPORT = qw(use_new_pool sql wait_for wait_until write_file read_file start finish run
  prints fails);

my $folder = tempdir(CLEANUP => 1);
my $started = 0;

# A client that has failed may not read all of its input.
$SIG{PIPE} = sub { };

sub write_file {
    my ($name, $text) = @_;
    open my $file, '>:raw', "$folder/$name" or die "$name: $!";
    print $file $text;
    close $file or die "$name: $!";
    return "$folder/$name";
}

sub read_file {
    open my $file, '<:raw', $_[0] or die "$_[0]: $!";
    local $/;
    return <$file> // '';
}

# Leaves the command running. Its standard input stays open until finish().
sub start {
    my @command = @_;
    my %process = map { $_ => write_file($_ . ++$started, '') } qw(out err);
    $process{pid} = open($process{in}, '|-') // die "fork: $!";
    if ($process{pid} == 0) {
        open STDOUT, '>', $process{out} and open STDERR, '>', $process{err} and exec @command;
        die "$command[0]: $!";
    }
    $process{in}->autoflush;
    return \%process;
}

sub finish {
    my ($process, $input) = @_;
    print { $process->{in} } $input // '';
    close $process->{in};
    return { status => $? >> 8, signal => $? & 127,
        map { $_ => read_file($process->{$_}) } qw(out err) };
}

# The arguments are an array, or a string of words.
sub run {
    my ($arguments, $input) = @_;
    return finish(start('pg_classad', ref $arguments ? @$arguments : split ' ', $arguments), $input);
}

sub sql {
    my $result = finish(start(qw(psql -XAtq -v ON_ERROR_STOP=1)), $_[0]);
    die $result->{err} if $result->{status};
    return $result->{out} =~ s/\n\z//r;
}

sub use_new_pool {
    my ($name, $options) = @_;
    sql("CREATE DATABASE $name " . ($options // ''));
    $ENV{PGDATABASE} = $name;
    sql('CREATE SCHEMA "Off the path"; CREATE EXTENSION classad SCHEMA "Off the path";'
          . 'CALL "Off the path".classad_create_pool()');
}

sub wait_until {
    my ($condition) = @_;
    for (1 .. 1200) {
        return if $condition->();
        sleep 0.05;
    }
    die 'gave up waiting';
}

# Until a client of this database meets a condition on pg_stat_activity.
sub wait_for {
    my ($condition) = @_;
    wait_until(sub {
        sql("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
             AND pid <> pg_backend_pid() AND $condition");
    });
}

sub prints {
    my ($arguments, $input, $line, $description) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    is_deeply([ @{ run($arguments, $input) }{qw(status out err)} ], [ 0, "$line\n", '' ],
        $description);
}

sub fails {
    my ($arguments, $input, $status, $message, $description) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;
    my $result = run($arguments, $input);
    like("$result->{status} $result->{out}$result->{err}", qr/\A$status pg_classad: .*$message/s,
        $description);
    return $result->{err};
}

1;
