# The manual's ```pgsql blocks: SQL that needs roles or servers of its own, which docs.t leaves out.
package Manual;

use strict;
use warnings;

use Client qw(read_file);

# The blocks under this heading, up to the next.
sub sql {
    my ($page, $heading) = @_;
    my ($section) = read_file("docs/$page") =~ /^#+ \Q$heading\E\n(.*?)(?=^#+ |\z)/ms;
    my @blocks = ($section // '') =~ /^```pgsql\n(.*?)^```$/msg or die "$page has no SQL for $heading";
    return join '', @blocks;
}

1;
