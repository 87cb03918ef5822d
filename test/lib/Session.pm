# A database session that stays open between statements, for tests that need several at once.
package Session;

use strict;
use warnings;

use Client qw(wait_until);
use IPC::Open3;

# Makes a database with an empty pool, and points later sessions and programs at it.
sub use_new_pool {
    my ($database) = @_;
    Session->new->run("CREATE DATABASE $database");
    $ENV{PGDATABASE} = $database;
    my $session = Session->new;
    $session->run('CREATE EXTENSION classad; CALL classad_create_pool()');
    return $session;
}

sub new {
    my ($class) = @_;
    my $self = bless {}, $class;
    $self->{child} = open3($self->{in}, $self->{out}, undef, qw(psql -XqAt -v VERBOSITY=sqlstate));
    # A statement that waits where it should not fails the test, and does not hang it.
    $self->run(q{SET statement_timeout = '1min'});
    $self->{pid} = $self->run('SELECT pg_backend_pid()');
    return $self;
}

# Starts a statement, and does not wait for it.
sub start {
    my ($self, $sql) = @_;
    print { $self->{in} } "$sql;\n\\echo -- end\n";
    return;
}

# What it printed. An error is "ERROR:  " and the SQLSTATE.
sub result {
    my ($self) = @_;
    my @lines;
    while (my $line = readline $self->{out}) {
        chomp $line;
        return join "\n", @lines if $line eq '-- end';
        push @lines, $line;
    }
    die "psql has ended: @lines";
}

sub run {
    my ($self, $sql) = @_;
    $self->start($sql);
    my $result = $self->result;
    die "$sql: $result" if $result =~ /^ERROR:/m;
    return $result;
}

# Starts a statement, and returns once the other session holds it up.
sub start_behind {
    my ($self, $other, $sql) = @_;
    $self->start($sql);
    my $blocked = "SELECT pg_backend_pid() = ANY (pg_blocking_pids($self->{pid}))";
    wait_until(sub { $other->run($blocked) eq 't' });
    return;
}

1;
