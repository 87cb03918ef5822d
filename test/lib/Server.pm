# Another server beside the throwaway cluster, with the same program and settings. It has a port of
# its own in the same directory of sockets, and stops when the test ends.
package Server;

use strict;
use warnings;

use Client qw(finish read_file);

my $folder = $ENV{PGHOST};
my ($program) = read_file("$folder/data/postmaster.opts") =~ /\A(.*?) "/;
my $last_port = 10_000 + $$ % 5000 * 10;    # so that tests can run side by side
my @servers;

# PostgreSQL refuses to run as root.
sub as_server {
    my ($uid, $gid) = (stat "$folder/data")[4, 5];
    my @as = $> ? () : ('setpriv', "--reuid=$uid", "--regid=$gid", '--clear-groups');
    my $result = finish(Client::start(@as, 'sh', '-c', 'cd "$0" && exec "$@"', $folder, @_));
    die "@_: $result->{out}$result->{err}" if $result->{status};
    return;
}

sub reserve {
    my ($class, $name, @settings) = @_;
    push @servers, bless { name => $name, port => ++$last_port, settings => \@settings }, $class;
    return $servers[-1];
}

# The settings are each NAME=VALUE.
sub new {
    my $self = reserve(@_);
    as_server('initdb', '-D', $self->{name}, qw(-U postgres -A trust -E UTF8 --locale=C --no-sync));
    as_server('cp', 'data/postgresql.conf', $self->{name});
    return $self->start;
}

sub standby {
    my ($primary, $name) = @_;
    my $self = Server->reserve($name);
    as_server('pg_basebackup', '-D', $name, '-p', $primary->{port},
        qw(--write-recovery-conf --checkpoint=fast --no-sync));
    return $self->start;
}

sub start {
    my ($self) = @_;
    my $options = join ' ', map { "-c $_" } "port=$self->{port}", @{ $self->{settings} };
    as_server(qw(pg_ctl start -t 300 -D), $self->{name}, '-l', "$self->{name}.log", '-p', $program,
        '-o', $options);
    $self->{running} = 1;
    return $self;
}

# With no checkpoint, so the next start has to recover.
sub crash {
    my ($self) = @_;
    as_server(qw(pg_ctl stop -m immediate -D), $self->{name});
    $self->{running} = 0;
    return $self;
}

# Points later sessions and programs at it.
sub use {
    my ($self) = @_;
    $ENV{PGPORT} = $self->{port};
    return $self;
}

sub sql {
    my ($self, $sql) = @_;
    local $ENV{PGPORT} = $self->{port};
    return Client::sql($sql);
}

sub log { return read_file("$folder/$_[0]{name}.log") }

END {
    local $?;
    for my $server (reverse @servers) {
        $server->crash if $server->{running};
        as_server('rm', '-rf', $server->{name});
    }
}

1;
